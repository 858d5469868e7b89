"""Who a row of answers is. Tests and essays both ask here."""
