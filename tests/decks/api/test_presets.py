import pytest

URL = "/presets/spicify/secret-rules"


def test_a_script_writes_and_deletes_a_preset(call, owner):
    new = {"game": "spicy", "name": "Quick", "rules": {"hand_size": 4, "copies": 3}}
    assert call(owner, "POST", "/presets", new).json()["rules"] == {"hand_size": 4}
    patched = call(owner, "PATCH", "/presets/spicy/quick", {"revision": 1, "table_rules": "Hush"})
    assert patched.json() == call(owner, "GET", "/presets?game=spicy").json()["items"][0]
    assert call(owner, "GET", "/presets?game=spicify").json()["count"] == 0
    assert call(owner, "DELETE", "/presets/spicy/quick").status_code == 204


@pytest.mark.parametrize(
    ("rules", "field"),
    [({"jokers": 1}, "jokers"), ({"hand_size": 0}, "hand_size"), ({"copies": 1}, "cards_under")],
)
def test_faulty_rules_are_refused_with_the_field(call, owner, rules, field):
    answer = call(owner, "POST", "/presets", {"game": "spicy", "name": "Odd", "rules": rules})
    assert answer.status_code == 422
    assert f"rules.{field}" in answer.json()["message"]


def test_a_private_preset_is_for_its_editors(call, preset, teammate, stranger, moderator):
    patch = {"revision": preset.revision, "name": "Ours"}
    for verb, body in (("GET", None), ("PATCH", patch), ("DELETE", None)):
        assert call(stranger, verb, URL, body).status_code == 404
    assert call(None, "GET", "/presets").json()["count"] == 0
    assert call(moderator, "POST", "/presets", {"game": "spicy", "name": "x"}).status_code == 403
    assert call(teammate, "DELETE", URL).status_code == 403
    assert call(teammate, "PATCH", URL, patch).status_code == 200
    assert call(teammate, "PATCH", URL, patch).status_code == 409


def test_anyone_reads_the_topics(call, listed_topics):
    assert call(None, "GET", "/topics").json()["items"][0] == {"slug": "dancing", "name": "Dancing"}
