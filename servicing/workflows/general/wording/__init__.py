"""What the local planner says to any customer. Each template is a whole sentence, ready for translation."""
