"""The staff's pages. Importing a module registers its models."""

from servicing.admin import actions, conversations, events, policy, staff, support, turns

__all__ = ["actions", "conversations", "events", "policy", "staff", "support", "turns"]
