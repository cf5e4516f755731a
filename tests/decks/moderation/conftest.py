import pytest

from decks import starter
from hotseat.rooms.runtime import store
from tests.decks.moderation.site import Reviewer


@pytest.fixture(autouse=True)
def site(transactional_db):
    """Rooms commit on threads of their own, which a test's transaction would shut out."""
    starter.load()
    yield
    store.close_connections()


@pytest.fixture
def mo(moderator):
    return Reviewer(moderator)
