"""A throwaway deployment on free loopback ports. `python -m benchmarks.scratch COMMAND` runs a command against one."""
