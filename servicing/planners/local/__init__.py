"""The planner that needs no key and no network. See docs/local-planner.md."""
