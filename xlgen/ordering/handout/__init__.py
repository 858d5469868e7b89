"""From a passage to a shuffled question, and the sheet that prints it."""
