"""The staff's pages. Importing a module registers its models."""

from servicing.admin import (
    actions,
    conversations,
    erasure,
    events,
    partners,
    payments,
    policy,
    policy_drafts,
    staff,
    support,
    switches,
    turns,
)

__all__ = [
    "actions",
    "conversations",
    "erasure",
    "events",
    "partners",
    "payments",
    "policy",
    "policy_drafts",
    "staff",
    "support",
    "switches",
    "turns",
]
