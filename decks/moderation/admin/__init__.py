from decks.moderation.admin import cases, checks, log, safeguards, submissions

__all__ = ["cases", "checks", "log", "safeguards", "submissions"]
