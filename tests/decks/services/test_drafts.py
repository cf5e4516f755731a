import pytest

from decks import audit
from decks.cards import make_card
from decks.services import drafts
from decks.services.adjustments import Adjustment, adjust_cards, spread_points
from decks.validation import EditConflict, Invalid
from games.refusals import NotFound
from tests.decks.drafting import cards, change, draft, fill


def points(card):
    return card.reward, card.refusal, card.penalty


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, (8, 4, 2)),
        ({"reward": 11}, (11, 6, 3)),
        ({"reward": 11, "heat": "hot"}, (11, 11, 5)),
        ({"reward": 11, "refusal": 0}, (11, 0, 0)),
    ],
)
def test_the_formulas_fill_in_missing_points(given, expected):
    assert points(make_card(text="x", **given)) == expected


def test_a_stale_edit_undoes_its_whole_batch(deck, owner, teammate):
    seen = deck.cards.get(text="Tango")
    change(deck, "Tango", user=teammate, text="Waltz")
    stale = drafts.Edit(None, card_id=seen.card_id, revision=seen.revision)
    with pytest.raises(EditConflict):
        drafts.edit_cards(user=owner, deck=deck, edits=[drafts.Edit(make_card(text="New")), stale])
    assert list(draft(deck)) == ["Hum a tune", "Juggle lemons", "Waltz"]


def test_an_edit_is_audited_with_both_sides(deck, teammate):
    change(deck, "Tango", user=teammate, text="Waltz")
    entry = audit.history_of(deck).first()
    assert (entry.actor_name, entry.before["text"], entry.after["text"]) == (
        "theo",
        "Tango",
        "Waltz",
    )


def test_a_moderator_adds_a_card_only_to_a_deck_that_invites_it(deck, moderator):
    card = make_card(id="guest-7", text="Suggested", heat="hot")
    with pytest.raises(NotFound):
        drafts.add_card(user=moderator, deck=deck, card=card)
    deck.open_to_suggestions = True
    row = drafts.add_card(user=moderator, deck=deck, card=card)
    assert (row.set.name, row.card_id) == ("hot-1", "guest-7")

    change(deck, "Suggested", text="Polished")
    assert drafts.add_card(user=moderator, deck=deck, card=card) == row


def test_a_set_name_is_used_once(deck, owner):
    with pytest.raises(Invalid, match="already has"):
        drafts.rename_set(user=owner, card_set=deck.sets.first(), name="hot-1")


@pytest.mark.parametrize(("heat", "lowest", "mean"), [("cold", 2, 8), ("hot", 10, 16)])
@pytest.mark.parametrize("count", [1, 2, 5, 13, 26])
def test_spreading_keeps_the_ranking_and_reaches_the_standard_mean(
    deck, owner, heat, lowest, mean, count
):
    falling = [cards("a", str(n), heat=heat, reward=100 - n) for n in range(count)]
    fill(deck, *falling, replace=True)

    spread_points(user=owner, card_set=deck.sets.get())

    spread = list(draft(deck).values())
    rewards = [card.reward for card in reversed(spread)]
    assert rewards == sorted(rewards)
    assert sum(rewards) == mean * count
    assert count != 13 or rewards == list(range(lowest, lowest + 13))
    assert all(points(c) == points(make_card(text="", heat=heat, reward=c.reward)) for c in spread)


def adjust(deck, user, **changes):
    pks = deck.cards.filter(set__name="cold-1").values_list("pk", flat=True)
    return adjust_cards(user=user, deck=deck, pks=pks, adjustment=Adjustment(**changes))


def test_a_change_of_heat_moves_cards_and_keeps_their_ids(deck, owner):
    before = draft(deck)["Hum a tune"]
    assert adjust(deck, owner, heat="hot", add_reward=4, standard_losses=True) == 2
    after = draft(deck)["Hum a tune"]
    assert (after.id, after.heat, points(after)) == (before.id, "hot", (12, 12, 6))
    assert deck.sets.get(name="hot-1").cards.count() == 3


def test_a_bulk_edit_that_spoils_one_card_changes_none(deck, owner):
    change(deck, "Juggle lemons", reward=1)
    before = draft(deck)
    with pytest.raises(Invalid, match="Juggle lemons"):
        adjust(deck, owner, add_reward=-2)
    assert draft(deck) == before
