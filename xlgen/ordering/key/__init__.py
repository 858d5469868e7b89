"""A key, read once: its items, their spellings, and the orders that it accepts."""
