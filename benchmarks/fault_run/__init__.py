"""Takes actions through races, lost replies, killed workers and a Redis restart: `python -m benchmarks.fault_run`."""
