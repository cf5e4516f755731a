"""House rules in the admin."""
