import pytest

from decks.admin.studio.charts import MOST_BARS, chart_of
from decks.cards import make_card
from tests.decks.admin.pages import logged_in, set_url, submit, typed
from tests.decks.drafting import cards, change, draft, fill


@pytest.fixture
def page(deck, owner):
    return logged_in(owner).get(set_url(deck))


def test_saving_an_untouched_page_writes_nothing(deck, owner, listed_topics):
    odd = {"topics": ("unlisted", "touch", "dancing"), "refusal": 9, "seconds": 5, "clothes": 2}
    fill(deck, cards("cold-1", "Two\nlines & <b>", **odd))
    revision = deck.draft_revision
    assert submit(logged_in(owner).get(set_url(deck))).status_code == 302
    deck.refresh_from_db()
    assert deck.draft_revision == revision


def test_one_save_edits_deletes_and_adds(deck, page):
    submit(page, {"cards-0-reward": 13, "cards-1-remove": "on", "cards-2-text": "New"})
    points = {text: (c.reward, c.refusal, c.penalty) for text, c in draft(deck).items()}
    assert points == {"Hum a tune": (13, 7, 3), "Tango": (16, 16, 8), "New": (2, 1, 0)}


def test_spreading_saves_what_was_typed_first(deck, page):
    submit(page, {"cards-2-text": "New", "spread": ""})
    assert [card.reward for card in draft(deck).values()] == [8, 14, 16, 2]


@pytest.mark.parametrize(
    ("field", "value", "explanation"),
    [
        ("penalty", 9, "Make it 4 or less"),
        ("reward", -1, "without a sign"),
        ("reward", "9" * 40, "from 0 to 1000"),
        ("text", "", "needs a challenge"),
        ("text", "x" * 501, "501 characters"),
        ("text", "a\0", "Null characters"),
        ("topics", "a\0", "control character"),
    ],
)
def test_a_fault_is_explained_and_nothing_typed_is_lost(deck, page, field, value, explanation):
    answer = submit(page, {f"cards-0-{field}": value, "cards-2-text": "Keep me"})
    assert explanation in answer.text
    assert typed(answer)["cards-2-text"] == ["Keep me"]
    assert "Keep me" not in draft(deck)


def test_two_editors_can_change_different_cards(deck, page):
    change(deck, "Hum a tune", text="Theirs")
    submit(page, {"cards-1-text": "Mine"})
    assert list(draft(deck)) == ["Theirs", "Mine", "Tango"]


@pytest.mark.parametrize(("choice", "kept"), [({}, "Mine"), ({"cards-0-keep_theirs": 1}, "Theirs")])
def test_a_clash_shows_both_sides_and_lets_the_editor_choose(deck, page, choice, kept):
    change(deck, "Hum a tune", text="Theirs")
    clash = submit(page, {"cards-0-text": "Mine", "cards-2-text": "New"})
    assert "<del>Theirs</del><ins>Mine</ins>" in clash.text
    assert list(draft(deck)) == ["Theirs", "Juggle lemons", "Tango"]

    submit(clash, choice)
    assert list(draft(deck)) == [kept, "Juggle lemons", "Tango", "New"]


def test_deleting_a_card_that_was_just_changed_asks_first(deck, page):
    change(deck, "Hum a tune", text="Theirs")
    assert "Someone changed" in submit(page, {"cards-0-remove": "on"}).text
    assert "Theirs" in draft(deck)


def test_an_edit_of_a_card_that_was_just_deleted_can_bring_it_back(deck, page):
    deck.cards.filter(text="Hum a tune").delete()
    clash = submit(page, {"cards-0-text": "Mine"})
    assert "Someone deleted" in clash.text
    submit(clash)
    assert list(draft(deck)) == ["Juggle lemons", "Tango", "Mine"]


def test_what_was_typed_survives_the_deletion_of_its_set(deck, page):
    deck.sets.get(name="cold-1").delete()
    answer = submit(page, {"cards-2-text": "Keep me"})
    assert (answer.status_code, "Keep me" in answer.text) == (409, True)


def test_a_near_duplicate_is_pointed_out_as_text(deck, owner):
    fill(deck, cards("hot-1", "<Hum> a tune!", heat="hot"))
    page = logged_in(owner).get(set_url(deck))
    assert "Much like a card in Hot 1: “&lt;Hum&gt; a tune!”" in page.text


def test_a_card_in_a_huge_set_opens_on_its_page(deck, owner):
    fill(deck, cards("cold-1", *map(str, range(52))))
    card = deck.cards.get(text="51")
    page = logged_in(owner).get(f"/admin/decks/draftcard/{card.pk}/change/", follow=True)
    assert typed(page)["cards-TOTAL_FORMS"] == ["4"]
    assert f'id="card-{card.pk}"' in page.text


def test_a_chart_ranks_cards_and_stays_small():
    few = chart_of([make_card(text="", reward=9, clothes=2), make_card(text="", reward=3)])
    assert [(bar.reward, bar.clothes) for bar in few.bars] == [(3, 0), (9, 2)]
    many = chart_of([make_card(text="", reward=n) for n in range(1000)])
    assert len(many.bars) == MOST_BARS
    assert all(bar.y >= 0 for bar in many.bars)
