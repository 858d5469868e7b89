"""The ordering questions' own sheets: Matrix, and Compare with its guide to the methods."""
