from tests.decks.moderation.conftest import mo, site

__all__ = ["mo", "site"]
