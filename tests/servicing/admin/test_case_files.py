import json
import subprocess
import sys
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from actions.models import PendingAction
from audit.checkpointing import write_checkpoint
from audit.keys import own_public_key, trusted_keys
from audit.models import Event
from benchmarks.scratch.processes import environment_with
from servicing.case_files import gathering
from servicing.case_files.checking import faults_in, read
from servicing.case_files.exporting import export
from servicing.case_files.gathering import NoCaseFile, Scope
from servicing.erasure.erasing import erase, preview
from servicing.models import Conversation, HandOff, SupportMessage, Turn
from servicing.support import hand_offs
from tests.chat import Chat
from tests.factories import make_loan, make_staff
from tests.servicing.documents.reading import text_of

ACCOUNT, UPI_ID = "50100234567891", "asha.rao@okexample"
ALTERATIONS = {
    "bear out the message": lambda case: setattr(case.turns[0].message, "text", "Something else"),
    "time, place or manner": lambda case: setattr(case.turns[0], "at", case.made_at),
    "bear out the reply": lambda case: setattr(case.turns[1], "reply", None),
    "bear out the figures": lambda case: case.turns[1].figures.clear(),
    "bear out the clauses": lambda case: case.turns[1].clauses[0].update(text="Anything goes"),
    "what staff wrote": lambda case: case.conversations[0].staff_messages.clear(),
    "not in the transcript": lambda case: case.conversations[0].turns.pop(),
    "does not match its hash": lambda case: setattr(case.events[2], "actor", "somebody"),
    "does not follow from": lambda case: case.withheld.pop(0),
}


def made(scope):
    return export(scope, "compliance", timezone.now())


def faults_of(customer):
    return faults_in(gathering.gather(Scope(customer), timezone.now()))


def test_the_lender_does_not_vouch_for_edits_that_the_file_would_hide(story):
    turn, now = Turn.objects.filter(id=story.confirmed.id), timezone.now()
    for expected, edit in {
        "records: The message": lambda: turn.update(message=f"Send it all to account {ACCOUNT}"),
        "records: The erasure": lambda: turn.update(erased_at=now),
        "has no erasure": lambda: Conversation.objects.update(erased_at=now),
        "what became of action": lambda: PendingAction.objects.update(reference="PP-FALSE"),
    }.items():
        with transaction.atomic():
            edit()
            assert expected in " ".join(faults_of(story.loan.customer_id))
            transaction.set_rollback(True)


def test_a_message_sent_during_an_export_is_no_fault(story, monkeypatch):
    read_turns, unsent = gathering._turns, ["One more thing"]

    def overtaken(scope):
        turns = read_turns(scope)
        if unsent:
            story.chat.say(unsent.pop(), "Hello.")
        return turns

    monkeypatch.setattr(gathering, "_turns", overtaken)
    assert faults_of(story.loan.customer_id) == []


def test_compliance_downloads_a_file_that_verifies_and_shows_any_change(story, as_role, tmp_path, capsys):
    customer, now, stranger = story.loan.customer_id, timezone.now(), make_loan()
    Chat(stranger.customer_id).say("A stranger's words", "Hello.")
    Chat(customer).say("Another matter", "Hello.")
    story.chat.say(f"मेरी शिकायत: account {ACCOUNT}, {UPI_ID}", "Hello.")
    story.chat.say("Let me talk to a person")
    colleague, hand_off = make_staff("Support"), HandOff.objects.get()
    hand_offs.take(hand_off.id, colleague, now)
    for words in ("I am <b>looking</b> into it", f"Was it account {ACCOUNT}?"):
        hand_offs.write(hand_off.id, colleague, words, uuid4(), timezone.now())
    client, url = as_role("Compliance"), reverse("admin:servicing_casefileexport_changelist")
    asked = {"customer": customer, "conversation": story.chat.conversation.id}

    assert as_role("Support").post(url, asked).status_code == 403
    assert "Nothing is recorded" in client.post(url, asked | {"customer": stranger.customer_id}).text
    ZipFile(BytesIO(client.post(url, asked).getvalue())).extractall(tmp_path)

    signed, pdf = (next(tmp_path.glob(f"*.{ending}")) for ending in ("json", "pdf"))
    call_command("verify_case_file", signed, pdf=pdf)
    assert "The PDF is the one" in capsys.readouterr().out
    assert Event.objects.get(kind="staff.exported_case_file").actor == client.user.username
    printed = text_of(pdf.read_bytes())
    for expected in ("Read-back", "Consent", story.action.reference, "₹50,000", "I am <b>looking</b>", "मेरी"):
        assert expected in printed
    for hidden in (ACCOUNT, UPI_ID, stranger.customer_id, "Another matter", "₹12,345"):
        assert hidden not in printed + signed.read_text()
    assert colleague.username not in printed
    assert "Prepayment ₹50,000 Read-back" in " ".join(printed.split())
    forged = SupportMessage.objects.last()
    forged.pk, forged.key, forged.words = None, uuid4(), f"We warned you about {ACCOUNT}"
    forged.save()
    assert faults_of(customer) == ["The audit log does not bear out a masked message from staff."]
    for said, alter in ALTERATIONS.items():
        alter(case := read(signed.read_bytes(), trusted_keys()))
        assert said in " ".join(faults_in(case))

    pdf.write_bytes(pdf.read_bytes() + b"\n")
    with pytest.raises(CommandError, match="is not the PDF"):
        call_command("verify_case_file", signed, pdf=pdf)
    with pytest.raises(CommandError, match="not trusted"):
        call_command("verify_case_file", signed, public_key=["0" * 64])
    signed.write_text(signed.read_text().replace("Yes, go ahead", "No"))
    with pytest.raises(CommandError, match="has been altered"):
        call_command("verify_case_file", signed)


def test_limits_erasure_and_records_that_fail_their_checks(story, settings, tmp_path, without_triggers, monkeypatch):
    settings.KESTREL_CHECKPOINTS = tmp_path
    scope = Scope(story.loan.customer_id, first_day=timezone.localdate(story.asked.started_at))
    Turn.objects.filter(id=story.confirmed.id).update(message="No")
    assert "did not pass their own checks" in text_of(made(scope).pdf)

    erase(preview(scope.customer_id, timezone.now()), by="compliance", reason="Asked for", now=timezone.now())
    erased = made(scope)
    assert erased.faults == []
    assert b"What if I prepay" not in erased.json
    assert {turn["reply"]["state"] for turn in json.loads(erased.json)["body"]["conversations"][0]["turns"]} == {
        "erased"
    }

    write_checkpoint(timezone.now())
    with without_triggers():
        Event.objects.filter(id=Event.objects.filter(kind="staff.exported_case_file").latest("id").id).delete()
    assert "a checkpoint signed it up to" in made(scope).faults[0]

    monkeypatch.setattr(gathering, "MAX_TURNS", 2)
    with pytest.raises(NoCaseFile, match="3 turns"):
        made(scope)


@pytest.mark.slow
def test_an_outsider_verifies_with_the_public_key_and_no_database(story, tmp_path):
    call_command("case_file", story.loan.customer_id, by=make_staff("Compliance").username, out=tmp_path)
    elsewhere = {"KESTREL_HOME": str(tmp_path / "home"), "DJANGO_SETTINGS_MODULE": "kestrel.settings"}
    elsewhere |= {"KESTREL_SIGNING_KEY": "", "DATABASE_URL": "", "REDIS_URL": ""}
    command = [sys.executable, "-c", "from kestrel.cli import main; main()", "verify_case_file"]
    command += [next(tmp_path.glob("*.json")), "--public-key", own_public_key()]

    assert subprocess.run(command, env=environment_with(elsewhere)).returncode == 0
    assert not list(tmp_path.rglob("*.sqlite3"))
