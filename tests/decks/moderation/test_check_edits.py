"""Admins' edits to the checks, and the shipped checks themselves."""

import csv
from pathlib import Path

import pytest

from decks.cards import make_card
from decks.moderation.checks import checker, site
from decks.moderation.checks.catalogue import ANY, LANGUAGES, shipped
from decks.moderation.checks.checker import Checker, Edit
from decks.moderation.models import CheckEdit
from tests.decks.moderation.site import logged_in, start_game

CHECKS = "/admin/moderation/checkedit/"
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
