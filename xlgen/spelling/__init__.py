"""Which differences of spelling do not count. `folding` and `formulas` both apply the one `table`."""
