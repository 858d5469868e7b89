"""The sheets that a teacher reads and prints."""
