"""Sentence embeddings from a small model in the user's cache."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from functools import cache

import numpy as np

from servicing.planners.local.matrices import Matrix, kept

MODEL = "Xenova/all-MiniLM-L6-v2"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
MAX_TOKENS = 96
BATCH = 16
CONNECT_LIMIT_S = 3
DOWNLOAD_LIMIT_S = 20

logger = logging.getLogger(__name__)


class Encoder:
    def __init__(self, weights: str, tokenizer: str) -> None:
        # Imported here, so that a command that takes no turn does not pay for them.
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        # One short sentence gains nothing from more threads, and turns run side by side.
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        settings = Tokenizer.from_file(tokenizer)
        settings.truncation, settings.padding = Truncation(MAX_TOKENS), Padding()
        self.tokenizer = settings.compile()
        # The hub's path holds the model's revision.
        self.version = weights

    def encode(self, sentences: Sequence[str]) -> Matrix:
        """One row of unit length for each sentence."""
        encoded = self.tokenizer.encode_batch(list(sentences))
        ids = np.array([each.ids for each in encoded], dtype=np.int64)
        mask = np.array([each.attention_mask for each in encoded], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        pooled = (self.session.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
        return np.asarray(pooled / np.linalg.norm(pooled, axis=1, keepdims=True), dtype=np.float32)

    def encode_examples(self, sentences: Sequence[str]) -> Matrix:
        batches = (sentences[at : at + BATCH] for at in range(0, len(sentences), BATCH))
        return kept([self.version, *sentences], lambda: np.concatenate([*map(self.encode, batches)]))


@cache
def load_encoder() -> Encoder | None:
    try:
        return Encoder(*model_files())
    # The hub, its HTTP client and the runtime each have errors of their own, and none may stop the service.
    except Exception as error:
        logger.warning(
            "Could not load %s (%s). The local planner will go by spelling alone, and understand less.",
            MODEL,
            type(error).__name__,
        )
        return None


def model_files() -> list[str]:
    from huggingface_hub import try_to_load_from_cache

    cached = [path for name in FILES if isinstance(path := try_to_load_from_cache(MODEL, name), str)]
    if len(cached) == len(FILES):
        return cached
    files: Future[list[str]] = Future()
    # A slow download carries on behind us, so that the next process finds it.
    threading.Thread(target=download, args=(files,), name="model-download", daemon=True).start()
    return files.result(DOWNLOAD_LIMIT_S)


def download(files: Future[list[str]]) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # A download retries for a long time when there is no network; this does not.
        get_hf_file_metadata(hf_hub_url(MODEL, FILES[0]), timeout=CONNECT_LIMIT_S)
        files.set_result([hf_hub_download(MODEL, name) for name in FILES])
    except Exception as error:
        files.set_exception(error)
