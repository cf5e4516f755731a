from contextlib import suppress
from itertools import cycle, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.refusals import Refusal
from games.storage import dump
from tests.games.harness import GAMES, Playthrough, playthrough_path, record, subject_for

SUBJECTS = {game: subject_for(game) for game in GAMES}
PLAYER_COUNTS = [(game, count) for game in SUBJECTS for count in SUBJECTS[game].player_counts]
RULE_SETS = [(game, options) for game in SUBJECTS for options in SUBJECTS[game].rule_sets]

JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["\x00", "\ud800", 10**400, "x" * 10_000, -1, 0, 1]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def play_to_the_end(game, players, options, seed, chaos=0.0):
    play = Playthrough(SUBJECTS[game], players, options, seed, chaos)
    for _ in play.steps():
        play.check_all()
    play.check_result()


@pytest.mark.parametrize(("game", "players"), PLAYER_COUNTS)
def test_every_player_count(game, players):
    play_to_the_end(game, players, {}, seed=players)


@pytest.mark.parametrize(("game", "options"), RULE_SETS, ids=str)
def test_every_rule_set(game, options):
    random = Random(str(options))
    counts = SUBJECTS[game].player_counts
    for players in random.sample(counts, min(2, len(counts))):
        play_to_the_end(game, players, options, random.randrange(2**32))


@pytest.mark.parametrize("chaos", [0, 0.15], ids=["calm", "leaving, joining and skipping"])
@pytest.mark.parametrize("game", SUBJECTS)
def test_random_house_rules(game, chaos):
    subject = SUBJECTS[game]
    for seed, players in enumerate(islice(cycle(subject.player_counts), 25), int(chaos * 1000)):
        play_to_the_end(game, players, subject.random_rules(Random(seed)), seed, chaos)


@pytest.mark.parametrize("game", SUBJECTS)
def test_the_host_can_end_the_game_at_any_moment(game):
    for steps in range(20):
        play = Playthrough(SUBJECTS[game], SUBJECTS[game].players_near(4), {}, seed=steps)
        list(islice(play.steps(), steps))
        play.state = play.engine.end(play.state, "ended_by_host")
        play.check_all()
        play.check_result()


@pytest.mark.parametrize("game", SUBJECTS)
@settings(max_examples=150)
@given(seed=st.integers(0, 1000), junk=JUNK)
def test_junk_in_any_field_is_refused_or_harmless(game, seed, junk):
    subject = SUBJECTS[game]
    play = Playthrough(subject, subject.players_near(4), subject.random_rules(Random(seed)), seed)
    list(islice(play.steps(), seed % 20))
    for seat, offer in play.offers():
        chosen = {name: values[0] for name, values in offer.get("choices", {}).items()}
        action = {"type": offer["type"], "at": offer["at"], **chosen}
        for field in (*action, *offer.get("optional", {}), "\ud800"):
            try:
                state = play.engine.apply(play.state, seat, action | {field: junk}, play.now)
            except Refusal as refusal:
                assert dump(str(refusal.phrase))  # noqa: PT017
            else:
                subject.check_conserved(play.first, state)
                assert dump(state)
    with pytest.raises(Refusal):
        play.engine.apply(play.state, play.seats[0], {"junk": junk}, play.now)


@pytest.mark.parametrize("game", SUBJECTS)
def test_nobody_can_take_an_offer_that_was_made_only_to_others(game):
    play = Playthrough(
        SUBJECTS[game], SUBJECTS[game].players_near(4), SUBJECTS[game].rule_sets[-1], seed=3
    )
    for _ in play.steps():
        offered = {(seat, offer["type"]) for seat, offer in play.offers()}
        for _, offer in play.offers():
            chosen = {name: values[0] for name, values in offer.get("choices", {}).items()}
            action = {"type": offer["type"], "at": offer["at"], **chosen}
            for seat in [*play.seats, 99]:
                with suppress(Refusal):
                    play.engine.apply(play.state, seat, action, play.now)
                    assert (seat, offer["type"]) in offered


@pytest.mark.parametrize("game", SUBJECTS)
def test_the_rules_have_not_drifted_from_the_stored_playthrough(game):
    assert record(game) == playthrough_path(game).read_text().splitlines()


def test_the_harness_takes_a_game_for_exactly_two(monkeypatch):
    example = SUBJECTS["example"]
    monkeypatch.setattr(example, "player_counts", (2,))
    monkeypatch.setattr(example.engine, "max_players", 2)
    assert record("example")[-1].startswith("last_pebble")
    test_every_rule_set("example", {})
    test_the_host_can_end_the_game_at_any_moment("example")
    test_nobody_can_take_an_offer_that_was_made_only_to_others("example")
