from decks.moderation.admin import cases, log, safeguards, submissions

__all__ = ["cases", "log", "safeguards", "submissions"]
