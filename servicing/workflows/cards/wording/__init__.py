"""The local planner's sentences about cards."""
