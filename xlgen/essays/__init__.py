"""Suggested scores for Japanese essays, after Ishioka and Kameda's Jess (ACL 2006)."""
