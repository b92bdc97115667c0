"""What the local planner says about loans. Each template is a whole sentence, ready for translation."""
