"""The `schedule` command: its request, its reply and the ways to print it."""
