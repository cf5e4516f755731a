import json

import pytest

from tests.decks.files.helpers import cards, faults, read, texts

NAME = "deck.json"


@pytest.mark.parametrize("name", [NAME, ""])
@pytest.mark.parametrize(
    "document",
    [
        ["Sing", "Dance"],
        [{"text": "Sing"}, "Dance"],
        [{"Question": "Sing"}, {"dare": "Dance", "meta": {"by": "Jo"}}],
        {"name": "Pack", "cards": [{"content": "Sing"}, None, {"content": "Dance"}]},
        {"questions": ["Sing", "Dance"]},
        {"Prompts": [{"prompt": "Sing"}, {"prompt": "Dance"}]},
        {"truths": ["Sing"], "dares": [{"text": "Dance"}]},
        {"truths": [], "dares": {"mild": ["Sing"], "spicy": ["Dance"]}},
    ],
)
def test_the_usual_shapes_are_read(document, name):
    assert texts(json.dumps(document), name) == ["Sing", "Dance"]


def test_values_may_be_of_any_fitting_type():
    fields = {"text": 7, "points": 3.0, "partner": True, "tags": ["touch"], "timer": None}
    (card,) = cards(json.dumps([fields]), NAME)
    assert (card.text, card.reward, card.partner) == ("7", 3, "either")
    assert (card.topics, card.seconds) == (("touch",), None)


def test_a_second_text_that_is_left_out_is_announced():
    reading = read('[{"text": "Sing", "description": "Loudly"}]', NAME)
    assert '"description" was ignored' in reading.warnings[0]


def test_an_empty_list_of_tags_vouches_for_nothing():
    assert not cards('[{"text": "Sing", "tags": []}]', NAME)[0].reviewed


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ('["Sing", {"text": "Dance", "reward": "x"}]', 'row 2, column "reward": '),
        ('[{"text": "Sing", "reward": NaN}]', 'row 1, column "reward": '),
        ('[{"text": "Sing", "reward": 1e999}]', 'row 1, column "reward": '),
        ('[{"text": ["Sing"]}]', 'row 1, column "text": '),
        ('[{"text": {"loud": "Sing"}}]', 'row 1, column "text": '),
        ('["Sing", {"id": 2}]', 'row 2, column "text": '),
        ('["\\ud800"]', 'row 1, column "text": '),
        ('["a\\u0000"]', 'row 1, column "text": '),
        ('[{"text": "Sing", "text": "Dance"}]', 'The key "text" stands twice'),
        ('["Sing",\n}', "Line 2, column 1 "),
        ('{"cards": 3}', "No cards were found"),
        ('{"deck": []}', "The file holds no cards"),
        ("3", "No cards were found"),
        ("[]", "The file holds no cards"),
    ],
)
def test_faults_say_where_they_are(content, start):
    assert faults(content, NAME)[0].startswith(start)
