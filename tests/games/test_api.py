import pytest

from games.replay import MAX_STEPS

pytestmark = pytest.mark.django_db
SETS = [[{"cards": [{"text": "Hum a tune", "reward": 11}]}]]


@pytest.fixture
def replay(client):
    def post(game="spicy", **body):
        body = {"players": 2, "seed": 5, "starter": 0} | body
        return client.post(f"/api/v1/games/{game}/replay", body, content_type="application/json")

    return post


def first_offer(answer, seat):
    offer = answer.json()["seats"][seat]["actions"][0]
    chosen = {name: values[0] for name, values in offer.get("choices", {}).items()}
    return {"seat": seat, "action": {"type": offer["type"], "at": offer["at"], **chosen}}


def test_the_catalogue_lists_each_game_with_its_rules_schema(client):
    page = client.get("/api/v1/games").json()
    games = {game["id"]: game for game in page["items"]}
    assert page["count"] == 2
    assert (games["spicy"]["adults_only"], games["spicify"]["adults_only"]) == (False, True)
    assert games["spicy"]["bots"] == ["easy", "strong", "expert"]
    assert games["spicy"]["rules_schema"]["properties"]["hand_size"]["default"] == 6
    assert client.get("/api/v1/games/spicy").json() == games["spicy"]
    assert client.get("/api/v1/games/spicy/rules").json() == games["spicy"]["rules_schema"]


def test_the_catalogue_is_paged(client):
    page = client.get("/api/v1/games?limit=1&offset=1").json()
    assert ([game["id"] for game in page["items"]], page["count"]) == (["spicify"], 2)


def test_a_schemas_words_are_translated_and_its_values_are_not(client, monkeypatch):
    monkeypatch.setattr("games.catalogue.gettext", str.upper)
    variants = client.get("/api/v1/games/spicy/rules").json()["properties"]["variants"]
    assert (variants["title"], variants["labels"]["copy_cat"]) == ("VARIANTS", "COPY CAT")
    assert "copy_cat" in variants["items"]["enum"]


def test_an_unknown_game_is_not_found(client, replay):
    assert client.get("/api/v1/games/chess/rules").json()["code"] == "unknown_game"
    assert replay("chess").status_code == 404


def test_the_same_seed_gives_the_same_game(replay):
    assert replay().json() == replay().json() != replay(seed=6).json()


def test_replay_answers_with_each_seats_view_after_the_actions(replay):
    play = first_offer(replay(), 0)
    views = [seat["view"] for seat in replay(actions=[play]).json()["seats"]]
    assert [(len(view["hand"]), view["phase"]) for view in views] == [(5, "hold"), (6, "hold")]


def test_a_timeout_lets_the_clock_run_out(replay):
    answer = replay(actions=[first_offer(replay(), 0), {"timeout": True}]).json()
    assert (answer["seats"][0]["view"]["phase"], answer["awaited"]) == ("turn", [1])


def test_a_refused_action_is_named_by_its_place(replay):
    answer = replay(actions=[first_offer(replay(), 0)] * 2)
    assert (answer.status_code, answer.json()["code"]) == (409, "stale")
    assert answer.json()["message"].startswith("actions.1: ")


def test_a_game_with_decks_takes_its_cards_in_the_body(replay):
    actions = [first_offer(replay("spicify", sets=SETS), 0)]
    answer = replay("spicify", sets=SETS, players=[{"sex": "female"}, {}], actions=actions)
    card = answer.json()["seats"][1]["view"]["card"]
    assert (card["text"], card["refusal"], card["penalty"]) == ("Hum a tune", 6, 3)


@pytest.mark.parametrize("game", ["spicy", "spicify"])
@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"players": 0}, 409),
        ({"players": 10**9}, 422),
        ({"players": [{"prize": "\ud800"}, {}]}, 422),
        ({"seed": 10**30}, 422),
        ({"starter": 9}, 409),
        ({"rules": {"jokers": 1}}, 422),
        ({"rules": {"\ud800": "\ud800", "variants": ["\ud800"]}}, 422),
        ({"actions": [{"timeout": True}] * (MAX_STEPS + 1)}, 422),
        ({"actions": [{"seat": 0, "action": {"type": ["\x00"]}}]}, 422),
    ],
)
def test_bad_input_is_refused(replay, game, body, status):
    assert replay(game, sets=SETS, **body).status_code == status
