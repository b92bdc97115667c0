import json
import os
import shlex
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given

from audit.models import Event
from policybook.book import CLAUSES
from policybook.models import PolicyDraft, PolicyVersion
from policybook.notation import read_value, write_value
from policybook.parameters import Parameters
from tests.policybook.samples import policies

PUBLISH = "publish --author author --approver approver"


def run(line):
    out = StringIO()
    call_command("policy", *shlex.split(line), stdout=out)
    return out.getvalue()


@pytest.mark.django_db
def test_show_lists_every_parameter_and_clause():
    shown = run("show")

    assert "lock_in_emis=6" in shown
    assert all(name in shown for name in [*Parameters.model_fields, *CLAUSES])


def test_publish_reports_what_changed_and_show_reads_it_back(author, approver):
    said = run(f"{PUBLISH} --set lock_in_emis=9 --set 'foreclosure_slabs=11:5, 23:2.50'")

    assert "Published version 2, effective from 5 October 2026." in said
    assert "foreclosure_slabs: 23:4,35:2 -> 11:5,23:2.5" in said
    assert [clause_id for clause_id in CLAUSES if clause_id in said] == ["POL-PL-001", "POL-PL-004"]
    shown = json.loads(run("show --json"))
    assert (shown["version"], shown["effective_on"], shown["parameters"]["lock_in_emis"]) == (2, "2026-10-05", 9)
    assert "9 EMIs" in shown["clauses"][0]["text"]
    assert "lock_in_emis=6" in run("show --number 1")


def test_a_scheduled_version_is_announced_and_can_be_withdrawn(author, approver):
    run(f"{PUBLISH} --set lock_in_emis=9 --effective-on 2027-04-01")
    assert "Scheduled: version 2, effective from 1 April 2027." in run("show")

    run(f"{PUBLISH} --replace-scheduled")
    assert json.loads(run("show --json"))["scheduled"] == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("show --number 7", "no policy version 7"),
        (f"show --number {10**30}", "no policy version"),
        (PUBLISH, "at least one --set"),
        (f"{PUBLISH} --set lock_in_emis", "NAME=VALUE"),
        (f"{PUBLISH} --set lockin_emis=9", "Did you mean lock_in_emis"),
        (f"{PUBLISH} --set lock_in_emis=nine", "lock_in_emis: .* valid integer"),
        (f"{PUBLISH} --set lock_in_emis=-1", "greater than or equal to 0"),
        (f"{PUBLISH} --set lock_in_emis=61", "less than or equal to 60"),
        (f"{PUBLISH} --set lock_in_emis=9 --set lock_in_emis=8", "more than once"),
        (f"{PUBLISH} --set lock_in_emis={'9' * 200}", "at most 200 characters"),
        (f"{PUBLISH} --set gst_pct=18.00", "Nothing would change"),
        (f"{PUBLISH} --set prepayment_limits_cover=floating,fixed", "Nothing would change"),
        (f"{PUBLISH} --set prepayment_limits_cover=hybrid", "'fixed' or 'floating'"),
        (f"{PUBLISH} --set gst_pct=NaN", "finite number"),
        (f"{PUBLISH} --set gst_pct=1e999999", "less than or equal to 50"),
        (f"{PUBLISH} --set gst_pct=1e-999999", "two decimal places"),
        (f"{PUBLISH} --set gst_pct=18.125", "two decimal places"),
        (f"{PUBLISH} --set cooling_off_days=0", "greater than or equal to 1"),
        (f"{PUBLISH} --set foreclosure_slabs=4", "EMIS:PERCENT"),
        (f"{PUBLISH} --set foreclosure_slabs=23:4,23:2", "Slabs overlap"),
        (f"{PUBLISH} --set foreclosure_slabs=23:2,35:4", "must charge less"),
        (f"{PUBLISH} --set lock_in_emis=9 --effective-on 2026-10-04", "backdated"),
        (f"{PUBLISH} --set lock_in_emis=9 --effective-on soon", "a date such as"),
        (f"{PUBLISH} --set lock_in_emis=9 --note {'x' * 501}", "at most 500 characters"),
        (f"{PUBLISH} --set lock_in_emis=9 --base 2", "made against version 2"),
        (f"{PUBLISH} --set floating_prepayment_charge_pct=2", "floating-rate loan cannot be charged"),
        ("draft --author author --set lock_in_covers=fixed,floating", "cannot have a lock-in"),
        ("draft --author approver --set lock_in_emis=9", "permission to draft"),
        ("rollback 1 --author author", "Nothing would change"),
        (f"diff {10**30}", "no draft"),
        ("publish --set lock_in_emis=9 --author author --approver author", "different person"),
        ("publish --set lock_in_emis=9 --author approver --approver author", "permission to draft"),
        ("publish --set lock_in_emis=9 --author author --approver nobody", "no user 'nobody'"),
    ],
    ids=lambda text: text.removeprefix(PUBLISH)[:50],
)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(line, message, author, approver):
    with pytest.raises(CommandError, match=message):
        run(line)

    assert (PolicyVersion.objects.count(), Event.objects.count()) == (1, 0)


@given(policies)
def test_whatever_show_prints_can_be_typed_back(policy):
    typed = {name: read_value(name, write_value(value)) for name, value in policy.parameters}

    assert Parameters(**typed) == policy.parameters


def test_a_change_and_its_rollback_go_through_drafts(author, approver):
    said = run("draft --set lock_in_emis=9 --author author")
    assert all(words in said for words in ("revision 1: submitted", "lock_in_emis: 6 -> 9", "Before:", "9 EMIs"))
    run("draft --set gst_pct=12 --author author")
    second, first = PolicyDraft.objects.values_list("pk", flat=True)
    with pytest.raises(CommandError, match="impact"):
        run(f"approve {first} --revision 1 --approver approver")
    assert "of the 0 loans" in run(f"impact {first}")
    assert "Published version 2" in run(f"approve {first} --revision 1 --approver approver")

    assert f"Draft {second}, revision 1: needs rebasing" in run("list")
    assert "lock_in_emis: 6 -> 9" in run(f"diff {second}").partition("overtaken by version 2")[2]
    assert "revision 2: submitted" in run(f"rebase {second} --author author")
    assert "sent back" in run(f"send-back {second} --revision 2 --approver approver --reason Why?")
    assert "gst_pct: 18 -> 12" in run(f"edit {second} --set cooling_off_days=5 --author author")
    assert "withdrawn" in run(f"withdraw {second} --author author")
    assert "lock_in_emis: 9 -> 6" in run("rollback 1 --author author")


@pytest.mark.slow
def test_a_running_process_takes_up_a_version_that_another_publishes(tmp_path):
    embedded = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    env = embedded | {"KESTREL_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "kestrel.settings"}
    kestrel = [sys.executable, "-c", "from kestrel.cli import main; main()"]
    subprocess.run([*kestrel, "load_demo"], env=env, check=True, capture_output=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    with subprocess.Popen([*kestrel, "ask", "--json", "--customer", "C-1004"], env=env, **pipes) as chat:

        def answer():
            print("Can I prepay 50,000?", file=chat.stdin, flush=True)
            return chat.stdout.readline()

        assert "paid 6 EMIs" in answer()
        line = "policy publish --set lock_in_emis=9 --author policy.author --approver policy.approver"
        subprocess.run([*kestrel, *line.split()], env=env, check=True, capture_output=True)
        assert "paid 9 EMIs" in answer()
