"""The ordering workbook. `workbook.build` puts these parts together; each declares one sheet or one stage."""
