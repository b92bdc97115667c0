"""Claude as a planner: it picks tools and writes sentences, and is trusted with nothing else."""
