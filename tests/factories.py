"""Saved rows for tests. The business date is 5 October 2026, and amounts are paise.

The gateway reads on other threads, so a test that uses it needs `transactional_db`. From an async test, call these
through `integrations.database.off_loop`.
"""

from datetime import date
from decimal import Decimal
from itertools import count

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.utils import timezone

from integrations.gateway import invalidate
from integrations.simulated.models import Customer, LinkedAccount, Loan, LoanEvent, Origin, Payment, Transfer
from integrations.simulated.systems.loans import loan_snapshot
from policybook.versions import publish

_numbers = count(5001)


def make_customer(**overrides):
    number = next(_numbers)
    columns = {
        "id": f"T-{number}",
        "name": "Test Borrower",
        "mobile": f"9{number:09d}",
        "email": f"t{number}@example.com",
        "fictional": True,
    }
    return Customer.objects.create(**columns | overrides)


def make_loan(customer=None, **overrides):
    """₹5,00,000 at a fixed 12% over 36 months, with 8 EMIs paid (the last one today) and none unpaid."""
    columns = {
        "id": f"PL-{next(_numbers)}",
        "product": "personal",
        "rate_type": "fixed",
        "principal": 5_00_000_00,
        "annual_rate_pct": Decimal(12),
        "tenure_months": 36,
        "disbursed_on": date(2026, 2, 5),
        "first_due_on": date(2026, 3, 5),
        "emis_paid": 8,
        "loaded_on": settings.KESTREL_TODAY,
    }
    loan = Loan.objects.create(customer=customer or make_customer(), **columns | overrides)
    invalidate(loan.customer_id)
    return loan


def make_rate_change(loan, on, annual_rate_pct, reason="The benchmark rose", then="change_emi"):
    return _event(loan, kind="rate_change", on=on, annual_rate_pct=Decimal(annual_rate_pct), reason=reason, then=then)


def make_prepayment(loan, on, amount, then="change_tenure"):
    return _event(loan, kind="prepayment", on=on, amount=amount, then=then)


def make_bounce(loan, instalment, reason="technical"):
    row = loan_snapshot(loan).schedule.rows[instalment - 1]
    bounce = Payment.objects.create(
        loan=loan,
        kind="emi",
        on=row.due_date,
        amount=row.payment,
        instalment=instalment,
        bounce_reason=reason,
        charge=500_00,
        gst=90_00,
        origin=Origin.IMPORTED,
    )
    invalidate(loan.customer_id)
    return bounce


def make_linked_account(customer=None, **overrides):
    """Active, with ₹5,00,000 and no payees."""
    columns = {"id": f"LA-{next(_numbers)}", "bank": "Axis Bank", "ending": "6201", "balance": 5_00_000_00}
    account = LinkedAccount.objects.create(customer=customer or make_customer(), **columns | overrides)
    invalidate(account.customer_id)
    return account


def make_payee(account, **overrides):
    """Rakesh Sharma, with a UPI ID and an account ending 1842 at HDFC Bank, Baner, Pune."""
    columns = {
        "name": "Rakesh Sharma",
        "ifsc": "HDFC0001234",
        "account_number": "90100234561842",
        "upi_id": "rakesh.sharma@okexample",
        "added_on": date(2026, 2, 5),
    }
    payee = account.payees.create(**columns | overrides)
    invalidate(account.customer_id)
    return payee


def make_transfer(payee, amount, on=None, rail="upi"):
    """History: the balance stays as it is."""
    taken = payee.account.debits.create(reference=f"TR-PAST{next(_numbers)}", amount=amount)
    transfer = Transfer.objects.create(debit=taken, payee=payee, rail=rail, on=on or settings.KESTREL_TODAY)
    invalidate(payee.account.customer_id)
    return transfer


def make_staff(group):
    user = User.objects.create(username=f"staff.{next(_numbers)}", is_staff=True)
    user.groups.add(Group.objects.get_or_create(name=group)[0])
    return user


def publish_changes(**changes):
    return publish(changes, make_staff("Policy authors"), make_staff("Policy approvers"), timezone.now())


def _event(loan, **columns):
    event = LoanEvent.objects.create(loan=loan, origin=Origin.IMPORTED, **columns)
    loan.refresh_from_db()
    loan.version += 1
    loan.save(update_fields=["version"])
    invalidate(loan.customer_id)
    return event
