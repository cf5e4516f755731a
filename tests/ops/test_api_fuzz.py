"""schemathesis sends valid and invalid requests to every route, and none may give a 500.

For a deeper search: FUZZ_EXAMPLES=100 pytest tests/ops/test_api_fuzz.py --timeout 0
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode

from tests.rooms.client import answer, http, open_room, start_game
from tests.servers import Server
from tests.services import Postgres

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 2))
# Most cases name something real, so that it gets past "not found".
REAL_NAMES = {"slug": "starter", "seat": 1, "game": "spicy", "id": 1, "number": 1}
CSRF = "x" * 32
# The server reads at most 16 KiB of address and headers.
LONGEST_QUERY = 12_000


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Each database has its own ways to choke: huge numbers for one, NUL bytes for the other."""
    folder = tmp_path_factory.mktemp("fuzz")
    with (
        Postgres("fsync=off") as postgres,
        Server(folder / "sqlite") as on_sqlite,
        Server(folder / "postgres", DATABASE_URL=postgres.new_database()) as on_postgres,
    ):
        for server in (on_sqlite, on_postgres):
            server.manage("adduser", "ada", "--role", "admin")
            server.account_token = server.manage("token", "ada").split()[-1]
            open_room(server.url, "spicify")[0].post("/submissions", 201, text="Wink at someone.")
        yield on_sqlite, on_postgres


def cases_for(operation, mode):
    cases = []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    # A route with no input has no invalid request.
    with suppress(Unsatisfiable):
        collect()
    return [case for case in cases if len(urlencode(case.query or {}, doseq=True)) < LONGEST_QUERY]


def harm_to_the_starter_deck(operation):
    return "/decks" in operation.path, operation.method.lower() == "delete"


def caller_for(operation, server, in_lobby):
    """A token, and names of real things to put in the path."""
    if operation.path.startswith("/api/v1/rooms/{code}"):
        host, _ = open_room(server.url, "spicy") if in_lobby else start_game(server.url, "spicify")
        return SimpleNamespace(token=host.token, names=REAL_NAMES | {"code": host.code})
    is_event = operation.path.startswith("/api/v1/events/")
    return SimpleNamespace(
        token=server.account_token, names=new_event(server) if is_event else REAL_NAMES
    )


def new_event(server):
    def create(path, **body):
        account = {"Authorization": f"Bearer {server.account_token}"}
        return answer(http(server.url).post(path, json=body, headers=account), 201)

    code = create("/events", name="Party", starts_at=datetime.now(UTC).isoformat())["code"]
    return {"code": code, "id": create(f"/events/{code}/tables", name="One", game="spicy")["id"]}


def fault_in(case, server, caller, session, use_real_names):
    request = case.as_transport_kwargs(base_url=server.url)
    if use_real_names:
        with suppress(KeyError):
            names = (case.path_parameters or {}) | caller.names
            request["url"] = server.url + case.path.format_map(names)
    request["headers"] = {**request["headers"], "Authorization": f"Bearer {caller.token}"}
    try:
        reply = session.request(**request, timeout=60, allow_redirects=False)
    except (requests.exceptions.InvalidHeader, UnicodeError):
        return None
    except requests.ConnectionError:
        return f"no answer on {server.folder.name}: {request!r:.600}"
    if reply.ok or (reply.status_code < 500 and reply.text.startswith('{"code"')):
        return None
    return f"{reply.status_code} {reply.text:.80} on {server.folder.name}: {request!r:.600}"


def test_no_request_gives_a_500_and_every_error_has_a_code_and_a_message(servers):
    schema = schemathesis.openapi.from_dict(servers[0].get("/api/v1/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    faults = []
    with requests.Session() as session:
        session.trust_env = False
        session.headers["X-CSRFToken"] = session.cookies["csrftoken"] = CSRF
        for operation in sorted(operations, key=harm_to_the_starter_deck):
            cases = [case for mode in GenerationMode for case in cases_for(operation, mode)]
            assert cases, operation.label
            for server, in_lobby in zip(servers, (True, False), strict=True):
                caller = caller_for(operation, server, in_lobby)
                faults += [
                    fault_in(case, server, caller, session, use_real_names=number % 4 < 3)
                    for number, case in enumerate(cases)
                ]
    found = "\n".join(filter(None, faults))
    assert not found, f"{found}\nThe tracebacks are in the logs under {servers[0].folder.parent}"
