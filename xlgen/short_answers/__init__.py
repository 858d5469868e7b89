"""The kinds of question whose answer is short: one choice, several choices, a text or a number."""
