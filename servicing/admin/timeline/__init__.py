"""Everything that happened to a customer, a conversation or an action, in one list."""
