"""Cuts a stream of text into sentences, in the same places however the stream arrives."""

import re

# A longer sentence comes out whole at this length plus one, for the check to refuse. The rest of it is dropped:
# cutting it anywhere could part a figure from its label.
MAX_SENTENCE_CHARACTERS = 1_000

_STOPS = frozenset(".!?।॥")
_CLOSERS = frozenset(".!?।॥\"'”’)*_")
# One character that may end a sentence, or a run that cannot.
_PIECE = re.compile(r"[^.!?।॥\n]+|.", re.S)
_LOOK_BACK = 12
_ABBREVIATION = re.compile(
    r"(?<![^\s(*₹])(?:rs|re|inr|रु|रू|mr|mrs|ms|dr|smt|vs|approx|e\.g|i\.e|incl|excl|a/c)\.$", re.I
)
# These also end sentences, so what follows decides.
_SHORT_FORM = re.compile(
    r"(?<![a-z])(?:p\.a|p\.m|a\.m|etc|ltd|pvt|no|ref|min|max|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$", re.I
)
_LIST_NUMBER = re.compile(r"\s*[*_]*\d{1,2}\.")
_CITATION = re.compile(r"[\[(]\s?POL-[^\])\n]{1,60}[\])]", re.I)
_MAY_BE_CITATION = re.compile(r"[\[(]\s?(?:P(?:O(?:L(?:-[^\])\n]{0,60})?)?)?)?", re.I)


class SentenceSplitter:
    """A sentence that begins a line keeps one leading newline."""

    def __init__(self) -> None:
        self._sentence: list[str] = []
        self._starts_line = False
        # The sentence has met its stop; `_ahead` gathers what follows until that shows whether it really ended.
        self._stopped = False
        self._ahead = ""
        self._short_form = False
        self._done: list[str] = []

    def feed(self, delta: str) -> list[str]:
        for piece in _PIECE.findall(delta):
            at = 0
            while at < len(piece) and (self._stopped or not self._sentence or len(piece) == 1):
                self._take(piece[at])
                at += 1
            self._append(piece[at:])
        done, self._done = self._done, []
        return done

    def flush(self) -> list[str]:
        done = self.feed("\n")
        self._starts_line = False
        return done

    def _take(self, character: str) -> None:
        if self._stopped:
            self._take_after_stop(character)
        elif character == "\n":
            self._end()
            self._starts_line = True
        elif self._sentence or not character.isspace():
            self._append(character)
            if character in _STOPS:
                tail = "".join(self._sentence[-_LOOK_BACK:])
                is_list_number = len(self._sentence) < _LOOK_BACK and _LIST_NUMBER.fullmatch(tail)
                self._stopped = not (is_list_number or _ABBREVIATION.search(tail))
                self._short_form = bool(_SHORT_FORM.search(tail))

    def _take_after_stop(self, character: str) -> None:
        if not self._ahead and character in _CLOSERS:
            self._append(character)
            return
        if character != "\n" and character.isspace() and not self._ahead.strip():
            self._ahead = " "
            return
        self._ahead += character
        following = self._ahead.lstrip(" ")
        if _CITATION.fullmatch(following):
            self._append(self._ahead)
            self._ahead, self._short_form = "", False
        elif not _MAY_BE_CITATION.fullmatch(following):
            ahead, self._ahead, self._stopped = self._ahead, "", False
            is_parted = ahead[0] == " " or self._sentence[-1] in "।॥"
            if is_parted and (not self._short_form or following[0].isupper()):
                self._end()
            for waiting in ahead:
                self._take(waiting)

    def _append(self, text: str) -> None:
        self._sentence += text[: MAX_SENTENCE_CHARACTERS + 1 - len(self._sentence)]

    def _end(self) -> None:
        sentence = "".join(self._sentence)
        if sentence:
            is_cut = len(sentence) > MAX_SENTENCE_CHARACTERS
            self._done.append("\n" * self._starts_line + (sentence if is_cut else sentence.rstrip()))
            self._sentence, self._starts_line = [], False


def split_sentences(text: str) -> list[str]:
    splitter = SentenceSplitter()
    return splitter.feed(text) + splitter.flush()
