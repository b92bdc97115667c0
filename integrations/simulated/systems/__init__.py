"""Each system's own queries and transactions: synchronous, and free of faults."""
