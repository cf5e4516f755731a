from tests.decks.moderation.site import logged_in, start_game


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
