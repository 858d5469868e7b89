"""Class statistics, as formulas and as their NumPy reference."""
