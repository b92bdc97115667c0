"""How the assistant behaved over a period, and what needs attention now. It holds no customer's words."""
