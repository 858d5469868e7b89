"""What was learned about Japanese from the reference texts."""
