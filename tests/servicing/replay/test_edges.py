"""The Replay button and `kestrel replay`."""

import json
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from audit.models import Event
from servicing.admin.markup import page_url
from servicing.models import Turn
from tests.servicing.admin.pages import text_of
from tests.servicing.replay.test_differences import edit


def replays():
    return [(e.actor, e.data["conclusion"]) for e in Event.objects.filter(kind="staff.replayed").order_by("sequence")]


def test_compliance_presses_replay(story, as_role):
    client, url = as_role("Compliance"), reverse("admin:replay_turn", args=[story.asked.id])
    assert f'action="{url}"' in client.get(page_url(Turn, story.asked.id)).content.decode()
    assert "₹180 ₹180 Same Recomputed" in text_of(client.post(url), "figure")
    edit(story.asked, "calls", '"180.00"', '"18.00"')
    assert "₹18 ₹180 Differs Recomputed" in text_of(client.post(url), "differences")
    assert client.get(url).url == page_url(Turn, story.asked.id)
    assert as_role("Support").post(url).status_code == 403
    assert replays() == [(client.user.username, "match"), (client.user.username, "differs")]


def test_the_command_succeeds_only_on_a_match(story, capsys):
    call_command("replay", str(story.asked.id), "--json")
    assert json.loads(capsys.readouterr().out)["matches"] is True
    edit(story.asked, "calls", '"180.00"', '"18.00"')
    for turn_id, message, code in [
        (story.asked.id, "differs", 1),
        (uuid4(), "no turn", 2),
        ("7", "not a turn's id", 2),
    ]:
        with pytest.raises(CommandError, match=message) as failure:
            call_command("replay", str(turn_id))
        assert failure.value.returncode == code
    assert "then ₹18; now ₹180" in capsys.readouterr().out
    assert replays() == [("command line", "match"), ("command line", "differs")]
