"""Works a stored turn out again, and compares it with what the customer saw. `replaying.replay` is the way in."""
