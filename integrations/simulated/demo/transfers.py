"""The demo's linked accounts. Their payees, account numbers and UPI IDs are fictional."""

from datetime import date

from finance.calendar import add_months
from finance.money import to_paise
from integrations.contracts.transfers import Rail
from integrations.simulated.models import Customer, LinkedAccount, Transfer


def linked_account(customer: Customer, today: date) -> None:
    _open(customer, "ICICI Bank", 1_50_000)


def two_rakeshes(customer: Customer, today: date) -> None:
    """Two payees share a first name. Only one transfer was made last month."""
    account = _open(customer, "Axis Bank", 5_00_000)
    added_on = add_months(today, -8)
    sharma = account.payees.create(
        name="Rakesh Sharma",
        ifsc="HDFC0001234",
        account_number="90100234561842",
        upi_id="rakesh.sharma@okexample",
        added_on=added_on,
    )
    verma = account.payees.create(
        name="Rakesh Verma", ifsc="SBIN0000691", account_number="90412557730", added_on=added_on
    )
    meena = account.payees.create(name="Meena Iyer", upi_id="meena.iyer@okexample", added_on=added_on)
    # Last month's is early in the month, so that it is never recent enough to count as a repeat.
    for reference, payee, rupees, rail, months in (
        ("TR-4MXR7QKD", verma, 12_000, Rail.IMPS, -3),
        ("TR-8HWC3NTB", meena, 1_800, Rail.UPI, -2),
        ("TR-6PJZ9VGA", sharma, 7_500, Rail.UPI, -1),
    ):
        taken = account.debits.create(reference=reference, amount=to_paise(rupees))
        Transfer.objects.create(debit=taken, payee=payee, rail=rail, on=add_months(today.replace(day=3), months))


def _open(customer: Customer, bank: str, rupees: int) -> LinkedAccount:
    number = customer.id.removeprefix("C-")
    return LinkedAccount.objects.create(
        id=f"LA-{number}", customer=customer, bank=bank, ending=f"62{number[-2:]}", balance=to_paise(rupees)
    )
