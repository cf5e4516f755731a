import pytest

from decks import library
from decks.models import Preset
from decks.services import presets
from decks.shipped_presets import install_presets
from games.registry import ENGINES
from tests.decks.admin.pages import logged_in, submit, typed


def blank(user, game):
    return logged_in(user).get(f"/admin/decks/preset/add/?game={game}")


def opened(user, preset):
    return logged_in(user).get(f"/admin/decks/preset/{preset.pk}/change/")


@pytest.mark.parametrize("game", ENGINES)
def test_the_form_has_every_option_with_its_help_and_its_default(owner, game):
    page = blank(owner, game)
    for option in ENGINES[game].rules_model.model_fields.values():
        assert option.title in page.text
        assert option.description in page.text
    submit(page, {"name": "Plain", "table_rules": "Shoes off"})
    assert library.load_preset("plain", owner, game) == {
        "slug": "plain",
        "name": "Plain",
        "game": game,
        "rules": {},
        "table_rules": "Shoes off",
    }


def test_the_shipped_presets_install_once_and_survive_the_form(admin):
    install_presets()
    install_presets()
    for game in ENGINES:
        slugs = [preset["slug"] for preset in library.presets_for(None, game)]
        assert slugs == ["classic", "gentle", "everything-on"]
    for preset in Preset.objects.all():
        assert submit(opened(admin, preset)).status_code == 302
        assert Preset.objects.get(pk=preset.pk).revision == 1


def test_bonuses_are_rows(owner, preset, listed_topics):
    added = {"bonuses-1-label": "Slow", "bonuses-1-points": -1, "bonuses-1-topic": "dancing"}
    rows = {"bonuses-TOTAL_FORMS": 3, "bonuses-1-heat": "hot", "bonuses-2-heat": "any"}
    submit(opened(owner, preset), added | rows | {"bonuses-0-DELETE": "on"})
    assert Preset.objects.get().rules["bonuses"] == [
        {"label": "Slow", "points": -1, "heat": "hot", "topic": "dancing"}
    ]


BONUS = {"bonuses-0-label": "A", "bonuses-0-points": 1}
TWIN = {"bonuses-1-label": "a", "bonuses-1-points": 1, "bonuses-1-heat": "any"}


@pytest.mark.parametrize(
    ("game", "values", "problem"),
    [
        ("spicy", {"rules-hand_size": 0}, "Hand size: Ensure"),
        ("spicy", {"rules-turn_seconds": "nan"}, "Seconds for a turn: Enter a number"),
        ("spicy", {"rules-copies": 1}, "Cards under World’s End: A deck of 40 cards cannot"),
        ("spicy", {"rules-variants": ["random", "copy_cat"]}, "Variants: A random variant"),
        ("spicy", {"rules-variants": ["chess"]}, "Variants: Select a valid choice"),
        ("spicify", {"bonuses-0-label": "A"}, "Points: This field is required"),
        ("spicify", BONUS | {"bonuses-0-label": "a\tb"}, "Label: "),
        ("spicify", BONUS | TWIN | {"bonuses-TOTAL_FORMS": 2}, "Bonuses: Two bonuses have"),
    ],
)
def test_a_fault_is_refused_with_its_field_and_reason(owner, game, values, problem):
    answer = submit(blank(owner, game), {"name": "Faulty"} | values)
    assert problem in answer.text
    assert typed(answer)["name"] == ["Faulty"]
    assert not Preset.objects.exists()


def test_the_example_uses_the_values_in_the_form(owner):
    page = blank(owner, "spicy")
    values = typed(page) | {"rules-trophy_points": 50}
    answer = page.client.post("/admin/decks/preset/example/spicy/", values).json()
    assert "70" in answer["example"][-1]


def test_a_clash_shows_the_other_editors_options(owner, teammate, preset):
    page = opened(owner, preset)
    rules = preset.rules | {"max_turns": 5}
    presets.update_preset(user=teammate, preset=preset, revision=preset.revision, rules=rules)
    clash = submit(page, {"rules-max_turns": 9})
    assert "<del>5</del><ins>9</ins>" in clash.text
    assert Preset.objects.get().rules["max_turns"] == 5
    submit(clash)
    assert Preset.objects.get().rules["max_turns"] == 9


def test_only_an_admin_makes_a_preset_public_or_changes_what_the_public_reads(
    owner, admin, stranger, preset
):
    submit(opened(owner, preset), {"is_public": "on"})
    assert library.presets_for(None, "spicify") == []
    submit(opened(admin, preset), {"is_public": "on"})

    page = opened(stranger, preset)
    assert "Blindfolded" in page.text
    assert submit(page, {"name": "Mine now"}).status_code == 403
    page.client.post(f"/admin/decks/preset/{preset.pk}/copy/")
    assert Preset.objects.get(owner=stranger, is_public=False).rules == preset.rules

    submit(opened(owner, preset), {"table_rules": "Unreviewed"})
    assert library.presets_for(None, "spicify") == []
