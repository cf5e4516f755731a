"""`pytest -p tests.on_postgres` runs the tests that use a database, on a throwaway PostgreSQL."""

import os
from contextlib import ExitStack

import pytest
from django.db import connection

from tests.services import Postgres

DATABASE_FIXTURES = {"db", "transactional_db"}


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    # This runs before Django reads its settings. Workers inherit the address.
    if "PYTEST_XDIST_WORKER" not in os.environ:
        cleanup = ExitStack()
        early_config.add_cleanup(cleanup.close)
        os.environ["TEST_DATABASE_URL"] = cleanup.enter_context(Postgres("fsync=off")).url()
    return (yield)


def pytest_collection_modifyitems(items):
    assert connection.vendor == "postgresql"
    items[:] = [
        item
        for item in items
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)
    ]
