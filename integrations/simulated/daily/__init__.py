"""The simulated systems' daily life.

Each account remembers the last day that it has lived, and moves on under its row lock. So a job is safe to repeat or
to run on two workers at once, and it catches up missed days in date order.
"""
