"""Every write to decks and presets. Each takes the acting user, checks rights and is audited."""
