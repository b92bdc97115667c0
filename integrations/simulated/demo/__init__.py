"""Fictional customers and the demo's staff, dated from the business date."""

from datetime import date

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group, User
from django.db import transaction

from integrations.demo_staff import STAFF
from integrations.gateway import invalidate
from integrations.simulated.demo import cards, loans, transfers
from integrations.simulated.models import Customer

CUSTOMERS = {
    "C-1001": ("Priya Deshmukh", [loans.emi_rose_this_month, transfers.two_rakeshes]),
    "C-1002": ("Arjun Menon", [loans.small_balance, transfers.linked_account]),
    "C-1003": ("Farah Qureshi", [loans.well_run, cards.charged_twice, transfers.linked_account]),
    "C-1004": ("Vikram Sethi", [loans.in_lock_in, transfers.linked_account]),
    "C-1005": ("Lakshmi Pillai", [loans.one_of_two_overdue, transfers.linked_account]),
}


@transaction.atomic
def load_demo(today: date) -> list[str]:
    """Adds whoever is missing and returns the new customers' ids. Whatever exists, bookings included, is left alone."""
    for username, group in STAFF.items():
        account = {"is_staff": True, "password": make_password(None), "email": f"{username}@example.com"}
        user, created = User.objects.get_or_create(username=username, defaults=account)
        # Somebody else's account with the same name must not gain a role.
        if created:
            user.groups.add(Group.objects.get_or_create(name=group)[0])
    added = []
    for customer_id, (name, stories) in CUSTOMERS.items():
        number = customer_id.removeprefix("C-")
        profile = {"name": name, "mobile": f"900000{number}", "email": f"c{number}@example.com", "fictional": True}
        customer, created = Customer.objects.get_or_create(id=customer_id, defaults=profile)
        if created:
            for story in stories:
                story(customer, today)
            invalidate(customer_id)
            added.append(customer_id)
    return added
