import pytest

from hotseat.api.callers import MAX_ANONYMOUS_BODY
from hotseat.api.replays import REPLAYED_BYTES


@pytest.fixture
def replay(client, settings):
    settings.RATE_LIMITS = True

    def post(size, address):
        body, path = '{"players": 2}'.ljust(size), "/api/v1/games/spicy/replay"
        return client.post(path, body, content_type="application/json", REMOTE_ADDR=address)

    return post


def test_an_address_runs_out_of_long_replays_and_others_do_not_notice(replay):
    # Twice the allowance, since a new minute may start on the way.
    tries = 2 * REPLAYED_BYTES.most // MAX_ANONYMOUS_BODY + 1
    answers = [replay(MAX_ANONYMOUS_BODY, "203.0.113.1") for _ in range(tries)]
    assert {answer.json().get("code") for answer in answers} == {None, "too_fast"}
    assert replay(0, "203.0.113.2").status_code == 200


def test_a_replay_is_no_larger_than_any_other_body_without_an_account(replay):
    assert replay(MAX_ANONYMOUS_BODY + 1, "203.0.113.3").json()["code"] == "too_large"
