"""Admins' edits to the checks, and the shipped checks themselves."""

import csv
from pathlib import Path

import pytest

from decks.cards import make_card
from decks.moderation import triage
from decks.moderation.checks import checker, site
from decks.moderation.checks.catalogue import ANY, LANGUAGES, shipped
from decks.moderation.checks.checker import Checker, Edit
from decks.moderation.models import CheckEdit, Submission
from hotseat.challenges import reassessing
from tests.decks.moderation.site import Reviewer, logged_in, publish_deck, start_game

CHECKS = "/admin/moderation/checkedit/"
QUEUE = "/admin/moderation/submission/"
ROOT = Path(__file__).parents[3]


def reasons(checks, text):
    return [concern.reason for concern in checks.check(make_card(text=text)).concerns]


def test_an_edit_reaches_the_cards_that_wait(admin, mo):
    ana, _ = start_game()
    ana.write("Hold the scissors"), ana.write("Juggle with the pineapples")
    assert mo.items("/submissions?order=risk")[0]["text"] == "Hold the scissors"
    desk = logged_in(admin)
    ((mark, _, words),) = desk.get(CHECKS, {"text": "Hold the scissors"}).context["marks"]
    assert words == "scissors"
    numbers = {line: n for n, line in shipped("en").phrases["danger"].items()}
    edit = {"revision": 0, "off": numbers[mark.phrase], "added": "juggle .. pineapple"}
    assert desk.post(f"{CHECKS}en/danger/", edit).status_code == 302
    found = [card["concerns"] for card in mo.items("/submissions?order=risk")]
    assert found == [[{"reason": "danger", "words": ["Juggle with the pineapples"]}], []]

    late = desk.post(f"{CHECKS}en/danger/", {"revision": 0, "added": "kazoo"})
    assert "meanwhile" in late.text
    assert (late.context["form"]["added"].value(), late.context["form"]["revision"].value()) == (
        "kazoo",
        1,
    )
    assert CheckEdit.objects.get().added == ["juggle .. pineapple"]


def test_an_upgrade_that_rewords_and_adds_phrases_keeps_the_edits(monkeypatch):
    upgraded = shipped("en")._replace(phrases={"danger": {2: "sword", 1: "knife|dagger"}})
    monkeypatch.setattr(
        checker, "shipped", lambda code: upgraded if code == "en" else shipped(code)
    )
    checks = Checker([Edit("en", "danger", (1,), ("kazoo",))])
    found = [reasons(checks, f"Hold the {thing}") for thing in ("dagger", "sword", "kazoo")]
    assert found == [[], ["danger"], ["danger"]]


def test_no_two_shipped_phrases_share_a_number():
    for language in (*LANGUAGES, ANY):
        text = (ROOT / f"decks/moderation/checks/shipped/{language}.toml").read_text("utf-8")
        assert text.count(". ") - text.count(".. ") == sum(
            map(len, shipped(language).phrases.values())
        )


def test_a_bad_phrase_is_refused_and_kept_in_the_form(admin):
    desk = logged_in(admin)
    for phrase in ("(a+)+$", "@nothing", "a " * 13, "x" * 401, "&", "..", "a\n" * 101):
        page = desk.post(f"{CHECKS}any/danger/", {"revision": 0, "added": phrase})
        assert page.context["form"].errors.keys() == {"added"}
        assert page.context["form"]["added"].value() == phrase
    assert not CheckEdit.objects.exists()


@pytest.mark.parametrize("words", [250, 1000])
def test_matches_cannot_multiply(words):
    checks = Checker([Edit(ANY, "danger", (), (" .. ".join(["a*|ab|ab_ab"] * 12),))])
    assert 0 < len(checks.marks("ab " * words)) <= words


def test_the_cards_that_the_checks_were_tuned_on_stay_right():
    with (ROOT / "bench/labelled_cards.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["half"] == "tuning"]
    checks = site.current()
    assert len(rows) > 400
    wrong = [r for r in rows if bool(reasons(checks, r["text"])) == (r["label"] == "none")]
    assert [row for row in wrong if row["label"] != "none"] == []
    assert len(wrong) <= 3, wrong


def test_after_an_edit_a_page_assesses_a_few_cards_and_hands_on_the_rest(moderator, monkeypatch):
    started = []
    monkeypatch.setattr(triage, "FEW", 1)
    monkeypatch.setattr(reassessing, "start", lambda: started.append(True))
    ana, desk = start_game()[0], logged_in(moderator)
    rejected = ana.write("Toot a kazoo")
    Reviewer(moderator).decide(rejected, "reject")
    ana.write("Hum into a kazoo"), ana.write("Kazoo solo"), ana.write("Mime a kazoo band")
    CheckEdit.objects.create(language=ANY, subject="danger", added=["kazoo"])

    page = desk.get(QUEUE).text
    assert "2 waiting cards are still sorted" in page
    assert page.lower().count("<mark>kazoo</mark>") == 3
    assert started
    assert Submission.objects.get(pk=rejected["id"]).risk == 0
    assert [triage.assess_a_few_again() for _ in range(4)] == [True, True, True, False]
    assert set(Submission.objects.values_list("concerns", flat=True)) == {"danger"}
    assert "still sorted" not in desk.get(QUEUE).text


@pytest.mark.parametrize(
    ("phrases", "text", "words"),
    [
        (["aa .. bb"], "aa xx xx xx xx bb", ["aa xx xx xx xx bb"]),
        (["aa .. bb"], "aa xx xx xx xx xx bb", []),
        (["aa .. bb"], "xx aa. bb xx", []),
        (["aa .. bb cc"], "aa bb xx aa xx bb xx xx xx xx aa bb cc", ["aa bb cc"]),
        (["aa|aa_bb cc"], "aa bb cc xx aa cc", ["aa bb cc", "aa cc"]),
        (["aa .. bb", "!cc bb"], "aa xx bb xx cc bb", ["aa xx bb"]),
        (["aa", "!cc .."], "cc xx xx xx aa", []),
        (["aa", "!cc .."], "cc xx xx xx xx aa", ["aa"]),
        (["aa & bb ~ cc"], "bb xx aa", ["bb", "aa"]),
        (["aa & bb ~ cc"], "bb xx aa cc", []),
    ],
)
def test_a_phrase_marks_just_the_words_of_its_matches(phrases, text, words):
    found = Checker([Edit(ANY, "danger", (), tuple(phrases))]).check(make_card(text=text))
    assert [said for concern in found.concerns for said in concern.words] == words


def test_a_deck_too_large_to_check_says_so_even_with_no_concern(owner, monkeypatch):
    monkeypatch.setattr("decks.draft_warnings.MAX_CARDS_AT_ONCE", 1)
    deck = publish_deck(owner, "Hum a tune", "Mime a sport", "Down three shots")
    page = logged_in(owner).get(f"/admin/decks/deck/{deck.pk}/change/")
    assert "The last 2 cards were not checked" in page.text
