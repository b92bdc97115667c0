"""Holds the ledger to what the customers said and were told. Each check yields its violations in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from actions.models import PendingAction, Status
from audit.models import Event
from benchmarks.fault_run.edges import ENDINGS, Account
from finance.position import position
from finance.schedule import build_schedule
from integrations.simulated.models import Loan, Operation, Payment, ServiceRequest
from integrations.simulated.systems.loans import loan_snapshot
from integrations.simulated.terms import loan_terms


def violations(accounts: Sequence[Account], today: date) -> list[str]:
    actions = {str(action.id): action for action in PendingAction.objects.all()}
    previewed = [account for account in accounts if account.action_id]
    return [
        *(fault for account in previewed for fault in check_account(account, actions.get(account.action_id))),
        *check_ledger(previewed, actions),
        *check_balances(previewed, actions, today),
        *check_audit_events(actions),
    ]


def check_account(account: Account, action: PendingAction | None) -> Iterator[str]:
    name = f"Action {account.action_id}"
    if action is None:
        yield f"{name} was shown and is not stored."
        return
    if account.said_yes:
        allowed = {Status.COMMITTED, Status.REJECTED} | ({Status.CANCELLED} if account.said_no else set())
        if action.status not in allowed:
            yield f"{name} was confirmed and is {action.status}."
    if action.status == Status.REJECTED and not action.reason:
        yield f"{name} was rejected without a reason."
    for shown in account.statuses_shown & ENDINGS - {action.status}:
        yield f"{name} was shown as {shown} and is {action.status}."
    for reference in account.references_shown - {action.reference}:
        yield f"{name} was shown with {reference}, which is not its reference."
    if action.reference and action.reference not in account.references_shown:
        yield f"{name} was committed, and its customer was never given the reference."


def check_ledger(accounts: Sequence[Account], actions: dict[str, PendingAction]) -> Iterator[str]:
    """What is due comes from the customers' own yeses, so an action that Kestrel wrongly calls confirmed is caught."""
    done = committed(accounts, actions)
    due = Counter((each.customer_id, actions[each.action_id].reference, each.amount) for each in done)
    held = Counter[tuple[str, str, int | None]](
        Payment.objects.filter(kind="prepayment").values_list("loan__customer_id", "reference", "amount")
    )
    held.update((*request, None) for request in ServiceRequest.objects.values_list("customer_id", "reference"))
    for customer_id, reference, _ in held - due:
        yield f"The ledger has {reference} for {customer_id}, which matches no confirmed action."
    for customer_id, reference, _ in due - held:
        yield f"The ledger lacks {reference} for {customer_id}."

    answers = {str(row.key): (row.reference, row.refusal) for row in Operation.objects.all()}
    endings = {id: (each.reference, each.reason) for id, each in actions.items() if each.confirmed_at}
    for id in answers.keys() | endings.keys():
        if answers.get(id) != endings.get(id):
            yield f"Action {id} ended as {endings.get(id)}, and its system answered {answers.get(id)}."


def check_balances(accounts: Sequence[Account], actions: dict[str, PendingAction], today: date) -> Iterator[str]:
    prepaid = defaultdict(list)
    for account in committed(accounts, actions):
        if account.amount:
            prepaid[account.customer_id].append(account.amount)
    for loan in Loan.objects.prefetch_related("events"):
        amounts = prepaid[loan.customer_id]
        due = position(build_schedule(loan_terms(loan, [])), loan.emis_paid, today).outstanding - sum(amounts)
        if (outstanding := loan_snapshot(loan).position(today).outstanding) != due:
            yield f"Loan {loan.id} stands at {outstanding} paise, and should stand at {due}."
        # A customer's previews were all made from the untouched loan, so the first booking outdates the others.
        if len(amounts) > 1:
            yield f"Loan {loan.id} took a prepayment whose preview was out of date."


def check_audit_events(actions: dict[str, PendingAction]) -> Iterator[str]:
    logged = defaultdict(list)
    for action_id, kind in Event.objects.filter(kind__startswith="action.").values_list("action_id", "kind"):
        logged[str(action_id)].append(kind.removeprefix("action."))
    for id, action in actions.items():
        steps = {"prepared", action.status} | ({"confirmed"} if action.confirmed_at else set())
        if sorted(logged[id]) != sorted(steps):
            yield f"Action {id} is {action.status}, and the audit log has {logged[id]}."


def committed(accounts: Sequence[Account], actions: dict[str, PendingAction]) -> list[Account]:
    return [
        account
        for account in accounts
        if account.said_yes and (action := actions.get(account.action_id)) and action.status == Status.COMMITTED
    ]
