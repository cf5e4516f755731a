import pytest

from decks.models import Preset
from decks.services import presets
from tests.decks.admin.pages import submit, typed
from tests.decks.admin.test_presets import BONUS, blank, opened


@pytest.mark.parametrize(
    ("ticked", "involves"), [([], None), (["(none)"], []), (["dancing"], ["dancing"])]
)
def test_a_bonus_is_unreviewed_until_something_is_ticked(owner, listed_topics, ticked, involves):
    page = blank(owner, "spicify")
    assert 'name="bonuses-0-involves" value="dancing"' in page.text
    submit(page, {"name": "Ours", "bonuses-0-involves": ticked} | BONUS)
    assert Preset.objects.get().rules["bonuses"][0].get("involves") == involves
    assert typed(opened(owner, Preset.objects.get())).get("bonuses-0-involves", []) == ticked


def test_topics_to_leave_out_are_the_sites_and_an_unlisted_one_is_not_lost(owner, listed_topics):
    rules = {"leave_out_topics": ["unlisted"]}
    preset = presets.create_preset(user=owner, game="spicify", name="Ours", rules=rules)
    page = opened(owner, preset)
    assert 'name="rules-leave_out_topics" value="dancing"' in page.text
    submit(page, {"name": "Renamed"})
    assert (Preset.objects.get().name, Preset.objects.get().rules) == ("Renamed", rules)
