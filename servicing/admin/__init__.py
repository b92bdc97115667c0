"""The staff's pages. Importing a module registers its models."""

from servicing.admin import actions, conversations, events, partners, payments, policy, staff, support, turns

__all__ = ["actions", "conversations", "events", "partners", "payments", "policy", "staff", "support", "turns"]
