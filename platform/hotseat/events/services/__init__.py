"""An organiser's writes. Each takes the acting user, checks their rights, and is audited."""
