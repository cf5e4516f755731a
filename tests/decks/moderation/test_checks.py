from tests.decks.moderation.site import Reviewer, logged_in, start_at_event, start_game


def test_concerns_show_and_keep_a_card_out_of_bulk_approval(mo, moderator):
    ana, _ = start_game()
    texts = ("Down three shots and film it", "Your partner has lost the right to say no")
    cards = [ana.write(text) for text in (*texts, "Sing a song from your favourite film")]
    waiting = mo.waiting()
    reasons = [[concern["reason"] for concern in card["concerns"]] for card in waiting]
    assert reasons == [["recording", "drinking"], ["coercion"], []]
    assert waiting[2]["suggested_topics"] == ["performing"]
    data = {"verdict": "approve", "chosen": [f"{card['id']}:1" for card in cards]}
    page = logged_in(moderator).post("/admin/moderation/submission/", data, follow=True).text
    assert page.count("it has a concern") == 2
    assert "film it</mark>" in page
    assert [card["text"] for card in mo.waiting()] == list(texts)


def test_the_queue_is_searched_and_sorted_and_a_rejection_reopened(mo, moderator):
    ana, _ = start_game()
    hum, shots = ana.write("Hum a tune"), ana.write("Down three shots")
    assert [card["id"] for card in mo.items("/submissions?order=risk")] == [shots["id"], hum["id"]]
    assert [card["id"] for card in mo.items("/submissions?q=TUNE")] == [hum["id"]]
    page = logged_in(moderator).get("/admin/moderation/submission/?concern=drinking&source=room")
    assert [row.pk for row in page.context["page"]] == [shots["id"]]
    mo.decide(hum, "reject")
    path = f"/submissions/{hum['id']}/reopen"
    assert [mo.call("POST", path, revision=1).status_code for _ in range(2)] == [200, 409]
    assert len(mo.waiting()) == 2


def test_a_takedown_rejects_the_twin_that_waits_for_the_library(mo, owner):
    card = start_at_event(owner)[0].write(library=True)
    Reviewer(owner).decide(card)
    assert len(mo.waiting()) == 1
    logged_in(owner).post(f"/admin/moderation/submission/{card['id']}/take-down/")
    assert mo.waiting() == []
