import pytest

from decks import starter
from hotseat.rooms.runtime import store
from tests.events.party import Night, Organiser


@pytest.fixture
def night(transactional_db, owner):
    """Rooms commit on connections of their own, so no test transaction can wrap them."""
    starter.load()
    yield Night(Organiser(owner))
    store.close_connections()


@pytest.fixture
def plan(db, owner, teammate):
    """The same event, shared with the teammate, for quick tests that open no room."""
    starter.load()
    return Night(Organiser(owner), co_organisers=[teammate.username])
