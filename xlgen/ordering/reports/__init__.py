"""The sheets that are made from the marks: reports, slips, gradebook, handout and guide."""
