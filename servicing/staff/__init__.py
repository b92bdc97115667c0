"""How staff prove who they are: a password and a second factor."""
