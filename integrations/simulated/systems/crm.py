import re
from uuid import UUID

from django.db.models import Q, Value
from django.db.models.functions import Lower, Upper

from integrations.contracts.snapshots import Profile
from integrations.simulated.models import Customer, CustomerNote

MOBILE = re.compile(r"(?:\+?91|0)?([0-9]{10})")


def profile(customer_id: str) -> Profile | None:
    return _only(Q(pk=customer_id))


def find_customer(identifier: str) -> Profile | None:
    if not identifier:
        return None
    # The database folds both sides, as it does in the indexes.
    matches = Q(upper_id=Upper(Value(identifier))) | Q(lower_email=Lower(Value(identifier)))
    if mobile := MOBILE.fullmatch(re.sub(r"[ ()-]", "", identifier)):
        matches |= Q(mobile=mobile[1])
    return _only(matches)


def add_note(customer_id: str, text: str, key: UUID) -> None:
    CustomerNote.objects.get_or_create(key=key, defaults={"customer_id": customer_id, "text": text})


def _only(matches: Q) -> Profile | None:
    customers = Customer.objects.alias(upper_id=Upper("id"), lower_email=Lower("email")).filter(matches)
    found = customers.values_list("id", "name", "mobile", "email", "fictional")[:2]
    return Profile(*found[0]) if len(found) == 1 else None
