import json
import re

from games.spicify.actions import MOVES
from tests.games.spicify.table import ENGINE, Table
from tests.servers import ROOT


def rows_under(heading):
    section = (ROOT / "docs/spicify.md").read_text().split(f"# {heading}\n")[1].split("\n#")[0]
    lines = (line for line in section.splitlines() if line.startswith("| `"))
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def names_under(heading):
    return {name for row in rows_under(heading) for name in re.findall(r"`(\w+)`", row[0])}


def range_of(option):
    if "minimum" in option:
        return "{minimum} to {maximum}".format(**option)
    return "up to {maxItems}".format(**option) if "maxItems" in option else ""


def test_the_house_rule_table_is_true_to_the_schema():
    options = ENGINE.rules_model.model_json_schema()["properties"]
    assert [row[:3] for row in rows_under("House rules")] == [
        [f"`{name}`", f"`{json.dumps(option['default'])}`", range_of(option)]
        for name, option in options.items()
    ]


def test_the_reference_names_every_key_and_action():
    assert names_under("View") == Table().view().keys() == Table().draw().view().keys()
    assert names_under("Actions") == MOVES.keys()
    assert names_under("Result") == Table().call("end", "ended_by_host").result.keys()
