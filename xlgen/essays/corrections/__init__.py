"""Slips that a teacher would mark, each with its place and its mended form. They cost no points."""
