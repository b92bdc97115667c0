from io import StringIO
from uuid import uuid4

import pytest
from django.core.exceptions import FieldError, ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from actions.lifecycle import Occasion, prepare
from actions.models import PendingAction
from audit.models import Event
from integrations.contracts.commands import SendMoney
from integrations.contracts.transfers import NewPayee, Rail
from integrations.sealing import PREFIX, SEALED, BrokenSeal, fingerprint, has_fingerprint, seal, unseal
from integrations.simulated.models import Operation, Payee
from integrations.simulated.systems.ledger import once
from integrations.simulated.systems.transfers import send_money
from kestrel.environment import sealing_keys
from tests.factories import make_linked_account, make_payee

OLD, NEW = "o" * 32, "n" * 32
NUMBER = "900012345566"


def rotate():
    out = StringIO()
    call_command("rotate_sealing_key", stdout=out)
    return out.getvalue().strip()


@given(st.text())
def test_any_text_comes_back_and_never_looks_the_same(text):
    token = seal(text)

    assert unseal(token) == text
    assert SEALED.fullmatch(token)
    assert seal(text) != token


def test_an_altered_value_does_not_open():
    token = seal(NUMBER)
    for broken in (token[:40] + token[41:], NUMBER, "", "₹"):
        with pytest.raises(BrokenSeal):
            unseal(broken)


def test_a_fingerprint_holds_for_as_long_as_its_key_is_listed(settings):
    settings.KESTREL_SEALING_KEYS = [OLD]
    taken = fingerprint(NUMBER)
    assert fingerprint(NUMBER) == taken != fingerprint("900012345567")

    settings.KESTREL_SEALING_KEYS = [NEW, OLD]
    assert fingerprint(NUMBER) != taken
    assert has_fingerprint(NUMBER, taken)
    assert not has_fingerprint("900012345567", taken)

    settings.KESTREL_SEALING_KEYS = [NEW]
    assert not has_fingerprint(NUMBER, taken)


def test_the_database_holds_no_number_and_cannot_be_searched_for_one(db):
    make_payee(make_linked_account(), account_number=NUMBER, upi_id="anita.rao@okexample")
    with connection.cursor() as cursor:
        cursor.execute("SELECT account_number, upi_id FROM integrations_payee")
        assert all(SEALED.fullmatch(stored) for stored in cursor.fetchone())
    assert Payee.objects.get().account_number == NUMBER
    with pytest.raises(FieldError):
        Payee.objects.filter(account_number=NUMBER).exists()


def test_after_a_rotation_the_old_key_is_not_needed(db, settings):
    settings.KESTREL_SEALING_KEYS = [OLD]
    account, today = make_linked_account(), settings.KESTREL_TODAY
    command = SendMoney(account.id, NewPayee("अनीता", "ICIC0000240", seal(NUMBER)), 1_00, Rail.IMPS, today, 1_00)
    occasion = Occasion(
        customer_id=account.customer_id,
        conversation_id=uuid4(),
        turn_id=uuid4(),
        now=timezone.now(),
        today=today,
        policy_version=1,
    )
    (action,) = prepare(occasion, command, account.id, {})
    receipt = once(send_money, "TR", account.customer_id, command, action.id)

    settings.KESTREL_SEALING_KEYS = [NEW]
    with pytest.raises(CommandError, match=r"(?s)no key opens: 3\..*integrations_payee\.account_number, row"):
        rotate()
    settings.KESTREL_SEALING_KEYS = [NEW, OLD]
    assert rotate() == "Moved to the newest key: 3. Already under it: 0."
    settings.KESTREL_SEALING_KEYS = [NEW]
    assert rotate() == "Moved to the newest key: 0. Already under it: 3."

    stored = PendingAction.objects.get().command
    assert (stored.payee.name, unseal(stored.payee.sealed_account_number)) == ("अनीता", NUMBER)
    assert unseal(Operation.objects.get().command["payee"]["sealed_account_number"]) == NUMBER
    assert Payee.objects.get().account_number == NUMBER
    assert once(send_money, "TR", account.customer_id, stored, action.id) == receipt
    assert PREFIX not in str(Event.objects.get(kind="action.prepared").data)


def test_an_embedded_installation_makes_its_key_and_a_deployed_one_must_be_given_it(monkeypatch, tmp_path):
    monkeypatch.delenv("KESTREL_SEALING_KEYS")
    assert sealing_keys(tmp_path) == sealing_keys(tmp_path) == [(tmp_path / "sealing_keys").read_text()]
    assert (tmp_path / "sealing_keys").stat().st_mode & 0o777 == 0o600
    for unsound in ("", ",", f"{NEW},short"):
        monkeypatch.setenv("KESTREL_SEALING_KEYS", unsound)
        with pytest.raises(ImproperlyConfigured, match="KESTREL_SEALING_KEYS"):
            sealing_keys(None)
    monkeypatch.setenv("KESTREL_SEALING_KEYS", f"{NEW}, {OLD}")
    assert sealing_keys(tmp_path) == [NEW, OLD]
