"""Essays and settings from a teacher's files."""
