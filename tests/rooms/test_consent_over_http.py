from tests.rooms.client import answer, open_room


def test_gentle_says_what_it_leaves_out_and_starts(server):
    ana, _ = open_room(server.url, "spicify")
    answer(ana.call("PUT", "/setup", preset="gentle"))
    in_words = answer(ana.call("GET", "/setup"))["in_words"]
    assert "Cards with the topic “Undressing” are left out." in in_words
    assert ana.post("/start")["view"]["turns_left"] == 12


def test_starting_afresh_clears_the_limits_that_are_not_sent(server):
    ana, _ = open_room(server.url, "spicify")
    answer(ana.call("PUT", "/limits", max_clothes=1, avoid_topics=["food"]))
    limits = answer(ana.call("PUT", "/limits", afresh=True, max_heat="cold"))
    assert limits == {"max_heat": "cold", "max_clothes": 4, "avoid_topics": [], "avoid_seats": []}
