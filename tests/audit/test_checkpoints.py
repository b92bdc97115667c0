import json
import shutil
from datetime import UTC, datetime
from io import StringIO

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from audit import checkpointing
from audit.checkpointing import Refused, accept_log, write_checkpoint
from audit.keys import own_public_key
from audit.log import Entry, record
from audit.models import Event
from audit.tasks import checkpoint_audit
from kestrel import environment

NOW = datetime(2026, 10, 5, 9, 30, tzinfo=UTC)


def add(chain, count, kind="noted"):
    record(chain, [Entry(kind, {})] * count, NOW)


@pytest.fixture(autouse=True)
def folder(db, settings, tmp_path):
    """Chain a is signed at events 2, 3 and 6, and chain b at event 1."""
    settings.KESTREL_CHECKPOINTS = tmp_path / "checkpoints"
    add("b", 1)
    for count in (2, 1, 3):
        add("a", count)
        write_checkpoint(NOW)
    return settings.KESTREL_CHECKPOINTS


@pytest.fixture
def cut(without_triggers):
    def remove(chain, first):
        with without_triggers():
            Event.objects.filter(chain=chain, sequence__gte=first).delete()

    return remove


def verified():
    call_command("verify_audit", stdout=(out := StringIO()))
    return out.getvalue()


def complaint():
    with pytest.raises(CommandError):
        call_command("verify_audit", stdout=(out := StringIO()))
    return out.getvalue()


def test_it_says_how_much_is_newer_than_the_last_checkpoint():
    add("a", 2)
    add("c", 1)
    assert "Sound checkpoints: 3, the last on 2026-10-05 15:00 IST" in verified()
    assert "no signature covers yet: 3." in verified()


def test_only_moved_heads_are_written_until_a_full_one_is_due(monkeypatch):
    monkeypatch.setattr(checkpointing, "FULL_EVERY", 4)
    assert write_checkpoint(NOW).checkpoint is None
    written = []
    for _ in range(3):
        add("a", 1)
        written.append("b" in write_checkpoint(NOW).checkpoint.heads)
    assert written == [False, True, False]


def test_the_public_key_alone_checks_a_checkpoint_as_the_manual_says(folder):
    signed = json.loads((folder / "000000002.json").read_text())
    message = signed["format"] + "\n" + json.dumps(signed["body"], sort_keys=True, separators=(",", ":"))
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(own_public_key()))
    key.verify(bytes.fromhex(signed["signature"]), message.encode())
    assert signed["body"]["heads"]["a"] == [3, Event.objects.get(chain="a", sequence=3).hash]


@pytest.mark.parametrize(
    ("first", "forged", "said"),
    [
        (4, 0, "at event 4: a checkpoint signed it up to event 6, but it now ends at event 3."),
        (6, 0, "somewhere from event 4 to event 6: a checkpoint signed it up to event 6, but it now ends at event 5."),
        (1, 0, "at event 1: a checkpoint signed it up to event 6, but the whole chain is gone."),
        (3, 4, "at event 3 (row "),
        (5, 2, "somewhere from event 4 to event 6: a checkpoint signed a different history."),
        (5, 9, "somewhere from event 4 to event 6: a checkpoint signed a different history."),
    ],
)
def test_a_cut_or_rewritten_chain_is_found_and_never_signed(first, forged, said, cut, caplog):
    cut("a", first)
    add("a", forged, "forged")
    add("b", 1)

    signing = write_checkpoint(NOW)
    checkpoint_audit()

    assert (signing.left_out, set(signing.checkpoint.heads)) == (["a"], {"b", "checkpoints"})
    assert "such as 'a'" in caplog.text
    assert f"'a' breaks {said}" in complaint()


@pytest.mark.parametrize(
    ("number", "change", "said"),
    [
        (1, None, "Checkpoint 1 is missing"),
        (2, None, "Checkpoint 2 is missing"),
        (3, None, "Checkpoint 3 is missing"),
        (2, lambda text: text[:90], "Checkpoint 2 is damaged"),
        (2, lambda text: text.replace('"a": [3', '"a": [2'), "Checkpoint 2 is forged or has been altered"),
        (2, lambda text: text.replace('"full"', '"full": true, "full"'), "a name is repeated"),
        (2, lambda text: "[]", "Checkpoint 2 is not a signed document"),
    ],
)
def test_a_bad_checkpoint_is_reported_and_stops_the_writer_until_it_is_accepted(number, change, said, folder):
    path = folder / f"00000000{number}.json"
    text = path.read_text()
    path.unlink()
    if change:
        path.write_text(change(text))
    add("a", 1)

    assert said in complaint()
    with pytest.raises(Refused, match=said):
        write_checkpoint(NOW)

    accept_log("operations", "The disk failed", NOW)
    add("a", 1)
    assert write_checkpoint(NOW).checkpoint.number == 5
    assert "Faults in earlier checkpoints: 1." in verified()


def test_a_removed_folder_is_found(folder):
    shutil.rmtree(folder)
    assert "Checkpoints 1 to 3 are missing." in complaint()


def test_a_checkpoint_from_another_history_does_not_fit(folder, cut):
    kept = (folder / "000000003.json").rename(folder / "kept")
    (folder / "000000002.json").unlink()
    cut("checkpoints", 2)
    write_checkpoint(NOW)
    kept.rename(folder / "000000003.json")
    assert "Checkpoint 3 does not follow from the one before it." in complaint()


def test_another_key_is_trusted_only_once_it_is_listed_as_retired(settings):
    old, settings.KESTREL_SIGNING_KEY = own_public_key(), "n" * 32
    assert "Checkpoint 1 names a key that is not trusted" in complaint()
    settings.KESTREL_RETIRED_PUBLIC_KEYS = [old]
    add("a", 1)
    write_checkpoint(NOW)
    assert "Sound checkpoints: 4" in verified()


def test_the_loser_of_a_race_follows_on_from_the_winner(monkeypatch, folder):
    store = checkpointing.store

    def overtaken(checkpoint):
        monkeypatch.setattr(checkpointing, "store", store)
        write_checkpoint(NOW)
        add("b", 1)
        return store(checkpoint)

    monkeypatch.setattr(checkpointing, "store", overtaken)
    add("a", 1)

    assert write_checkpoint(NOW).checkpoint.number == 5
    assert "Sound checkpoints: 5" in verified()
    assert len(list(folder.iterdir())) == 5


def test_a_restore_is_found_then_accepted_on_the_record_and_excuses_nothing_later(cut):
    with pytest.raises(Refused, match="nothing to accept"):
        accept_log("operations", "No reason", NOW)
    cut("a", 3)
    cut("checkpoints", 1)
    assert "'a' breaks at event 3" in complaint()

    call_command("checkpoint_audit", accept="Restored Monday's backup", by="operations", stdout=StringIO())
    add("a", 5, "since")

    assert write_checkpoint(NOW).left_out == []
    assert 'operations accepted the log as it stood: "Restored Monday\'s backup"' in verified()
    assert Event.objects.get(kind="checkpoint.restarted").actor == "operations"
    cut("a", 3)
    assert "'a' breaks at event 3" in complaint()


def test_an_edited_event_is_neither_signed_nor_accepted(without_triggers):
    add("a", 2)
    with without_triggers():
        Event.objects.filter(chain="a", sequence=7).update(kind="edited")
    assert write_checkpoint(NOW).left_out == ["a"]
    with pytest.raises(Refused, match="broken in itself"):
        accept_log("operations", "A restore", NOW)


@pytest.mark.parametrize(
    ("name", "read"),
    [("KESTREL_SIGNING_KEY", environment.signing_key), ("KESTREL_CHECKPOINTS", environment.checkpoint_folder)],
)
def test_only_an_embedded_installation_has_defaults(name, read, monkeypatch, tmp_path):
    monkeypatch.delenv(name)
    assert read(tmp_path) == read(tmp_path)
    with pytest.raises(ImproperlyConfigured, match=name):
        read(None)
