import gc
import re

import pytest
from hypothesis import settings

from tests.servers import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# With all that the tests import, collecting at the usual pace is a large share of their time.
gc.set_threshold(50_000)

# These files are left out whole by --quick, since their imports may not be installed.
SLOW_FILE = re.compile(r"\bServer\(|\btests\.(services|faults|browser)\b")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests with no browser or server")


def pytest_ignore_collect(collection_path, config):
    if not config.getoption("quick"):
        return None
    if collection_path.match("test_*.py"):
        return bool(SLOW_FILE.search(collection_path.read_text(encoding="utf-8"))) or None
    return collection_path.match("tests/browser") or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if "server" not in item.fixturenames]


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
