"""The words for transfers. Code says the read-back whichever planner is running."""
