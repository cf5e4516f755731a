import pytest

from decks import library
from decks.models import Preset
from decks.moderation.models import FlaggedWord, Submission
from decks.moderation.services import preset_requests, reviewing
from decks.services import presets
from games.custom_rules import example as rule
from games.refusals import NotFound, Refusal
from tests.decks.admin.pages import logged_in, submit
from tests.decks.admin.test_presets import opened


def library_page(preset):
    return f"/admin/moderation/submission/preset/{preset.pk}/"


def test_a_moderator_reads_every_word_and_lets_a_preset_in_and_out(owner, moderator, preset):
    FlaggedWord.objects.create(word="rude")
    bonus = {"label": "Slow", "points": 1, "involves": ["odd-topic"]}
    rules = {"custom_rules": [rule("Rude name", ("reward", "add", 1))], "bonuses": [bonus]}
    presets.update_preset(user=owner, preset=preset, revision=preset.revision, rules=rules)
    for _ in range(2):
        assert "Sent for review" in logged_in(owner).post(library_page(preset), follow=True).text
    url, reviewer = (
        f"/admin/moderation/submission/{Submission.objects.get().pk}/",
        logged_in(moderator),
    )
    assert "House rules" in reviewer.get("/admin/moderation/submission/").text
    page = reviewer.get(url).text
    assert all(words in page for words in ("“Rude name”: always", "Slow", "odd-topic", "<b>rude"))
    assert library.presets_for(None, "spicify") == []
    reviewer.post(url, {"verdict": "approve", "revision": 1})
    assert [each["slug"] for each in library.presets_for(None, "spicify")] == [preset.slug]
    assert "Take them out" in opened(moderator, preset).text
    reviewer.post(library_page(preset), {"remove": ""})
    assert library.presets_for(None, "spicify") == []


def test_only_what_was_read_can_be_approved_and_not_by_its_owner(owner, moderator, preset):
    request = preset_requests.ask_for_review(user=owner, preset=preset)
    verdict = {"pk": request.pk, "revision": 1}
    with pytest.raises(NotFound):
        reviewing.decide(user=owner, decision="approve", **verdict)
    submit(opened(owner, preset), {"name": "Swapped"})
    with pytest.raises(Refusal, match="edited"):
        reviewing.decide(user=moderator, decision="approve", **verdict)
    reviewing.decide(user=moderator, decision="changes", note="Ask once more", **verdict)
    assert "Ask once more" in opened(owner, preset).text
    assert not Preset.objects.get().is_public
