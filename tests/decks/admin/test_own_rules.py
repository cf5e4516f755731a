import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from decks import library
from decks.models import Preset
from decks.services import presets
from games.custom_rules import example
from games.custom_rules import example as rule
from games.spicify.vocabulary import GALLERY, SpicifyRule
from games.spicy.vocabulary import GALLERY as SPICY_GALLERY
from tests.decks.admin.pages import logged_in, submit, typed
from tests.decks.admin.test_presets import blank, opened

FINALE, UNDERDOG = GALLERY[:2]
ADD, WIN = ("reward", "add", 1), ("winner", "add", 1)


def written(*rules):
    return {"rules-custom_rules": json.dumps(rules)}


def preview(user, game, values):
    page = blank(user, game)
    return page.client.post(f"/admin/decks/preset/example/{game}/", typed(page) | values).json()


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ([FINALE, rule("A", ADD, ("vetoes", "equal", 1))], "Rule 2: Condition 1: Choose one of"),
        ([rule("A", ADD, ("heat", "at_most", "hot"))], "Rule 1: Condition 1: Only a number"),
        ([rule("", ADD)], "Rule 1: Name: This cannot be left empty"),
        ([FINALE, FINALE], "Rule 2: Name: Another rule has this name"),
        ([rule(str(n), ADD) for n in range(21)], "Rule 21: There is room for 20 rules"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_row_and_kept(owner, rules, problem):
    answer = submit(blank(owner, "spicify"), {"name": "Faulty"} | written(*rules))
    assert problem in answer.text
    assert json.loads(typed(answer)["rules-custom_rules"][0]) == rules
    assert not Preset.objects.exists()


def test_the_try_out_shows_each_term(owner):
    clothing = {"rules-clothing_adjustment": "on", "try-garments": 1}
    assert preview(owner, "spicify", written(UNDERDOG, FINALE) | clothing)["tried"][1] == (
        "Done: +29\nThe card’s reward +11\nUnderdog +3\nGrand finale +14\nClothing +1"
    )
    assert preview(owner, "spicy", written(*SPICY_GALLERY[:2]))["tried"][1:] == [
        "The winner: +8\nCards won +5\nBounty on liars +3",
        "The loser: −2\nCards drawn −2",
    ]
    assert preview(owner, "spicy", {"try-number": 11})["tried"][0].startswith("Claimed number: ")


@pytest.mark.parametrize(
    ("game", "when", "options", "why"),
    [
        ("spicify", [("lead", "at_least", 3), ("lead", "at_most", 2)], {}, "never happens"),
        ("spicify", [("heat", "equal", "hot"), ("heat", "equal", "cold")], {}, "never happens"),
        ("spicify", [("done_streak", "equal", 1), ("refusal_streak", "equal", 1)], {}, "at once"),
        ("spicify", [("done_streak", "equal", 3), ("turn", "at_most", 3)], {}, "by that turn"),
        ("spicify", [("turn", "at_least", 6)], {"rules-max_turns": 5}, "only 5 turns"),
        ("spicy", [("stack", "equal", 1), ("number", "at_least", 4)], {}, "1, 2 or 3"),
        ("spicy", [("until_end", "at_least", 56)], {}, "never more than 55"),
    ],
)
def test_a_rule_that_can_never_hold_gets_a_warning(owner, game, when, options, why):
    then = ADD if game == "spicify" else WIN
    values = written(rule("Fine", then), rule("Never", then, *when)) | options
    [note] = preview(owner, game, values)["notes"]
    assert note["row"] == 1
    assert why in note["text"]


@pytest.mark.parametrize(("game", "gallery"), [("spicify", GALLERY), ("spicy", SPICY_GALLERY)])
def test_the_gallery_gets_no_warning(owner, game, gallery):
    assert preview(owner, game, written(*gallery))["notes"] == []


def upload(user, data):
    file = SimpleUploadedFile("rules.json", data)
    return logged_in(user).post("/admin/decks/preset/import/", {"file": file})


def test_a_file_carries_a_preset_to_another_organiser_once(owner, stranger, preset):
    submit(opened(owner, preset), written(*GALLERY) | {"table_rules": "Süß"})
    data = logged_in(owner).get(f"/admin/decks/preset/{preset.pk}/export/").content
    assert upload(stranger, data).url == upload(stranger, data).url
    original, copy = Preset.objects.order_by("id").values("name", "rules", "table_rules")
    assert copy == original
    assert copy["rules"]["custom_rules"] == list(GALLERY)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"\xff\x00", "not a file of house rules"),
        (b"[" * 5000, "not a file of house rules"),
        (b" " * 200_001, "too large"),
        ({"game": "chess", "name": "A", "rules": {}}, "no such game"),
        ({"game": "spicy", "name": "A\0", "rules": {}}, "errorlist"),
        ({"game": "spicy", "name": "A", "rules": {"custom_rules": [FINALE]}}, "Rule 1: Choose"),
    ],
    ids=range(6),
)
def test_a_faulty_file_is_refused(owner, content, problem):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    assert problem in upload(owner, data).text.replace("notice bad", "errorlist")
    assert not Preset.objects.exists()


def test_the_history_is_in_words_and_an_old_state_comes_back(owner, preset):
    first = dict(preset.rules)
    submit(opened(owner, preset), written(FINALE) | {"rules-max_clothes": 1})
    submit(opened(owner, preset), {"name": "Renamed"})
    client, url = logged_in(owner), f"/admin/decks/preset/{preset.pk}/history/"
    page = client.get(url).text
    assert "multiply the reward by 2" in page
    assert "shirt" in page
    back = {"entry": presets.edits_of(preset).last().pk, "revision": Preset.objects.get().revision}
    assert "Restored" not in client.post(url, back | {"revision": 1}, follow=True).text
    client.post(url, back)
    assert (Preset.objects.get().rules, Preset.objects.get().name) == (first, preset.name)


def test_bots_rehearse_two_presets_side_by_side(owner):
    quick = {"hand_size": 2, "cards_under_end": 92}
    never = rule("Never", WIN, ("stack", "at_least", 99))
    ours, _ = (
        presets.create_preset(user=owner, game="spicy", name=name, rules=quick | rules)
        for name, rules in (("Ours", {"custom_rules": [rule("Each", WIN), never]}), ("Plain", {}))
    )
    url, query = f"/admin/decks/preset/{ours.pk}/rehearse/", {"strength": "easy"}
    page = logged_in(owner).get(url, query | {"players": 2, "other_preset": "plain"})
    with_rules, plain = page.context["summaries"]
    assert with_rules.rules == [("Each", 100), ("Never", 0)]
    assert (with_rules.minutes, plain.rules) == (plain.minutes, [])
    assert "Never held: Never." in page.text
    assert "cannot be dealt" in logged_in(owner).get(url, query | {"players": 6}).text


def test_a_sentence_names_its_topic_in_the_readers_language_and_takes_points_away(db):
    rule = SpicifyRule(**example("Shy", ("reward", "add", -2), ("topic", "equal", "Kissing")))
    assert str(rule.in_words()).endswith("take 2 from the reward.")
    with translation.override("de"):
        [sentence] = library.with_topic_names([rule.in_words()])
        assert "Küssen" in sentence.render(translation.gettext)
