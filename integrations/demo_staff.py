"""The demo's fictional staff. Their password is printed, so they can sign in to the demo and nowhere else."""

from django.contrib.auth.models import User

STAFF = {
    "policy.author": "Policy authors",
    "policy.approver": "Policy approvers",
    "compliance": "Compliance",
    "support": "Support",
    "operations": "Operations",
}


def is_demo_staff(user: User) -> bool:
    return user.username in STAFF and user.email == f"{user.username}@example.com"
