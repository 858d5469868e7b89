"""From features to points and comments. The workbook's formulas are checked against this."""
