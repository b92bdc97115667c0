"""What the ledger holds after transfers that are refused, raced, or whose replies are lost."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.db import IntegrityError, connection, transaction
from django.db.models import Model
from django.utils import timezone

from actions.completion import complete
from actions.models import PendingAction, Status
from integrations.contracts.commands import COMMANDS, SendMoney
from integrations.contracts.errors import Refusal, RefusalCode
from integrations.contracts.transfers import NewPayee, Rail, SavedPayee, mask_upi_id
from integrations.gateway import gateway
from integrations.sealing import seal
from integrations.simulated.demo import load_demo
from integrations.simulated.models import Debit, LinkedAccount, Operation, Payee, Transfer
from integrations.simulated.profiles import Fate
from integrations.simulated.systems import transfers
from integrations.simulated.systems.ledger import once
from integrations.simulated.systems.linked_accounts import debit, linked_account
from policybook.rules.transfers import safeguard_terms
from policybook.versions import policy_in_force
from tests.factories import make_linked_account, make_payee, make_transfer
from tests.integrations.simulated.conftest import TODAY

OPENING = 5_00_000_00


@pytest.fixture
def payee(db):
    return make_payee(make_linked_account())


def instruction(saved, **changes):
    shown = next(each for each in linked_account(saved.account.customer_id).payees if each.payee_id == str(saved))
    to = SavedPayee(shown.payee_id, shown.fingerprint)
    return replace(SendMoney(saved.account_id, to, 60_000_00, Rail.UPI, TODAY, 1_00_000_00), **changes)


def send(payee, command):
    """None if it was applied, or else the refusal."""
    try:
        once(transfers.send_money, "TR", payee.account.customer_id, command, uuid4())
    except Refusal as refusal:
        return refusal.code
    return None


def ledger():
    applied = Operation.objects.filter(refusal="").values_list("reference", flat=True)
    assert set(applied) == {each.reference for each in Transfer.objects.all()} == {str(d) for d in Debit.objects.all()}
    return LinkedAccount.objects.get().balance, [each.amount for each in Transfer.objects.order_by("id")]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("balance", "rails", "refusal"),
    [
        (OPENING, (Rail.UPI, Rail.UPI), RefusalCode.OVER_DAILY_LIMIT),
        (90_000_00, (Rail.UPI, Rail.IMPS), RefusalCode.INSUFFICIENT_FUNDS),
    ],
)
def test_of_two_transfers_racing_for_one_limit_or_balance_one_is_refused(monkeypatch, balance, rails, refusal):
    payee, start = make_payee(make_linked_account(balance=balance)), threading.Barrier(2)

    def slow_save(account, **options):
        # Without the lock, both would pass their checks in this pause.
        time.sleep(0.2)
        Model.save(account, **options)

    def race(command):
        start.wait()
        try:
            return send(payee, command)
        finally:
            connection.close()

    monkeypatch.setattr(LinkedAccount, "save", slow_save)
    with ThreadPoolExecutor(2) as threads:
        answers = set(threads.map(race, [instruction(payee, rail=rail) for rail in rails]))

    assert answers == {None, refusal}
    assert ledger() == (balance - 60_000_00, [60_000_00])


@pytest.mark.django_db(transaction=True)
def test_a_timeout_after_the_debit_moves_the_money_once(monkeypatch):
    payee, now = make_payee(make_linked_account()), timezone.now()
    action = PendingAction.objects.create(
        customer_id=payee.account.customer_id,
        conversation_id=uuid4(),
        kind="transfer",
        payload=COMMANDS.dump_python(instruction(payee), mode="json"),
        preview={},
        policy_version=1,
        business_date=TODAY,
        status=Status.CONFIRMED,
        prepared_in=uuid4(),
        prepared_at=now,
        expires_at=now,
        confirmed_in=uuid4(),
        confirmed_at=now,
    )
    with monkeypatch.context() as patch:
        patch.setattr("integrations.simulated.profiles.FaultProfile.fate", lambda *_: Fate.REPLY_LOST)
        assert complete(action.id, now) is not None
    assert PendingAction.objects.get().status == Status.CONFIRMED
    assert ledger() == (OPENING - 60_000_00, [60_000_00])

    # A second ₹60,000 would be over the limit, so only the remembered receipt can commit this.
    assert complete(action.id, now) is None
    action.refresh_from_db()
    assert (action.status, action.reference) == (Status.COMMITTED, Transfer.objects.get().reference)
    assert ledger() == (OPENING - 60_000_00, [60_000_00])


@pytest.mark.parametrize(
    "change",
    [
        {"name": "Rakesh Verma"},
        {"ifsc": "HDFC0004321"},
        {"account_number": "90100299991842"},
        {"upi_id": "ra@okexample"},
    ],
)
def test_a_payee_changed_after_the_read_back_is_not_paid(payee, change):
    command = instruction(payee)
    Payee.objects.update(**change)

    assert send(payee, command) is RefusalCode.ACCOUNT_CHANGED
    assert ledger() == (OPENING, [])


def test_another_customers_payee_is_not_paid(payee):
    theirs = instruction(make_payee(make_linked_account())).payee

    assert send(payee, instruction(payee, payee=theirs)) is RefusalCode.ACCOUNT_CHANGED
    assert not Debit.objects.exists()


@pytest.mark.parametrize("state", ["frozen", "closed"])
def test_nothing_leaves_an_account_that_is_not_active(payee, state):
    LinkedAccount.objects.update(state=state)

    assert send(payee, instruction(payee)) is RefusalCode.ACCOUNT_NOT_ACTIVE
    assert ledger() == (OPENING, [])


def test_unsound_details_move_nothing_and_save_no_payee(payee):
    upi_id, number = seal("anita.rao@okexample"), seal("900012345566")
    for new, changes in (
        (NewPayee("Anita", sealed_upi_id=seal("anita")), {}),
        (NewPayee("Anita", sealed_upi_id="anita.rao@okexample"), {}),
        (NewPayee("Anita", sealed_upi_id=upi_id), {"rail": Rail.IMPS}),
        (NewPayee("Anita", sealed_upi_id=upi_id), {"amount": 0}),
        (NewPayee("Anita", sealed_upi_id=upi_id), {"amount": -1_00}),
        (NewPayee("Anita", "ICIC0000240", number), {"rail": Rail.UPI}),
        (NewPayee("Anita", "ICIC0000240", seal("5566")), {"rail": Rail.IMPS}),
        (NewPayee("Anita", "", number), {"rail": Rail.IMPS}),
        (NewPayee("Anita", "ICIC0000240", number, upi_id), {}),
        *((NewPayee(name, sealed_upi_id=upi_id), {}) for name in (" ", "A" * 101, "Ani\x00ta")),
    ):
        assert send(payee, instruction(payee, payee=new, **changes)) is RefusalCode.NOT_POSSIBLE
    assert (ledger(), Payee.objects.count()) == ((OPENING, []), 1)


def test_a_new_payee_is_saved_once(payee):
    for name in ("Anita", "Anita Rao"):
        new = NewPayee(name, sealed_upi_id=seal("anita.rao@okexample"))
        assert send(payee, instruction(payee, payee=new, amount=1_00)) is None

    assert [(each.name, each.ever_paid) for each in linked_account(payee.account.customer_id).payees] == [
        ("Rakesh Sharma", False),
        ("Anita", True),
    ]


def test_the_limit_counts_only_that_days_transfers_on_that_rail(payee):
    make_transfer(payee, 1_00_000_00, on=TODAY - timedelta(days=1))
    make_transfer(payee, 1_00_000_00, rail="imps")
    make_transfer(payee, 40_000_00)
    debit(payee.account.customer_id, payee.account_id, 10_000_00, "a bill")

    assert linked_account(payee.account.customer_id).sent_on(TODAY) == {Rail.UPI: 40_000_00, Rail.IMPS: 1_00_000_00}
    assert send(payee, instruction(payee)) is None
    assert send(payee, instruction(payee, amount=1)) is RefusalCode.OVER_DAILY_LIMIT


def test_the_database_refuses_an_overdraft_and_a_second_debit_for_a_reference(payee):
    account = payee.account
    debit(account.customer_id, account.id, 1_00, "TR-1")
    with pytest.raises(IntegrityError):
        debit(account.customer_id, account.id, 1_00, "TR-1")
    with pytest.raises(IntegrityError), transaction.atomic():
        LinkedAccount.objects.update(balance=-1)

    assert LinkedAccount.objects.get().balance == OPENING - 1_00


@pytest.mark.django_db(transaction=True)
def test_a_name_enquiry_says_whose_account_it_is():
    enquire = async_to_sync(gateway().bind("C-1001").account_holder)

    assert enquire(NewPayee("Mum", sealed_upi_id=seal("anita.rao@okexample"))).name == "Anita Rao"
    assert enquire(NewPayee("Mum", "ICIC0000240", seal("900012345566"))).name == "Anita Rao"
    assert enquire(NewPayee("Mum", "ICIC0001234", seal("900012345566"))) is None


@pytest.mark.parametrize(
    ("upi_id", "masked"),
    [("rakesh.sharma@okexample", "ra•••@okexample"), ("ab@upi", "•••@upi"), ("abcd@upi", "a•••@upi")],
)
def test_a_masked_upi_id_keeps_little(upi_id, masked):
    assert mask_upi_id(upi_id) == masked


def test_the_demo_has_one_transfer_last_month_and_none_that_would_warn(db):
    today = date(2026, 10, 1)
    load_demo(today)
    account = linked_account("C-1001")

    assert account.balance == OPENING
    assert [(each.name, each.bank, each.account_ending, each.rails) for each in account.payees] == [
        ("Rakesh Sharma", "HDFC Bank", "1842", (Rail.UPI, Rail.IMPS)),
        ("Rakesh Verma", "SBI", "7730", (Rail.IMPS,)),
        ("Meena Iyer", "", "", (Rail.UPI,)),
    ]
    assert [each.amount for each in account.transfers if each.on.month == 9] == [7_500_00]
    assert account.transfers[0].on < safeguard_terms(policy_in_force(today), today).repeat_since
    assert LinkedAccount.objects.count() == 5
