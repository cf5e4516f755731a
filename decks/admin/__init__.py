from decks.admin import cards, decks, topics
from decks.admin.presets import admin as presets

__all__ = ["cards", "decks", "presets", "topics"]
