"""Filled workbooks of every format, read back and checked."""
