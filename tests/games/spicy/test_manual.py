import json

import pytest

from games.spicy.rules import SpicyRules
from games.spicy.variants import VARIANTS
from tests.games.spicy.table import ANA, ENGINE, start
from tests.servers import ROOT

MANUAL = (ROOT / "docs/spicy.md").read_text()
OPTIONS = SpicyRules.model_json_schema()["properties"]


@pytest.mark.parametrize("name", OPTIONS)
def test_the_house_rule_table_is_true_to_the_schema(name):
    option = OPTIONS[name]
    bounds = option.get("anyOf", [option])[0]
    span = "{minimum} to {maximum} ".format(**bounds) if "minimum" in bounds else ""
    default = json.dumps(option["default"])
    assert f"| `{name}` | `{default}` | {span}| {option['description']} |" in MANUAL


def test_every_variant_and_every_field_of_the_view_has_a_row():
    names = [*VARIANTS, *ENGINE.view(start(), ANA)]
    assert [name for name in names if f"\n| `{name}` |" not in MANUAL] == []


def test_the_rules_page_words_each_variant_as_the_lobby_does():
    page = (ROOT / "templates/games/spicy/rules.html").read_text()
    assert all(v.title in page and v.description in page for v in VARIANTS.values())
