"""Marking in NumPy. The formulas are tested against this, and `xlgen score` runs on it."""
