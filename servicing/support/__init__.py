"""A person within reach: hand-offs, who is on duty, and the ticket for when nobody is."""
