import gc

import pytest
from hypothesis import settings

from tests.servers import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# With all that the tests import, collecting at the usual pace is a large share of their time.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def owner(django_user_model):
    return django_user_model.objects.create_user("olive", role="organiser")


@pytest.fixture
def teammate(django_user_model):
    return django_user_model.objects.create_user("theo", role="organiser")


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create_user("sam", role="organiser")


@pytest.fixture
def moderator(django_user_model):
    return django_user_model.objects.create_user("mo", role="moderator")


@pytest.fixture
def admin(django_user_model):
    return django_user_model.objects.create_user("ada", role="admin")
