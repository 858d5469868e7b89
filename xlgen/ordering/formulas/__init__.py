"""The ordering question in formulas: the Keys and Pairs sheets. docs/architecture.md follows an answer through them."""
