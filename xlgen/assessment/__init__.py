"""A test of any questions: its description, its files, its totals and its sheets. It imports no kind of question."""
