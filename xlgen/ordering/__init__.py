"""The ordering question: its key, its methods, their reference and formulas, and its own sheets."""
