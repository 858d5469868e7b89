"""The sheets that every test has, from the teacher's inputs to Marks."""
