"""Nothing is lost or changed without a word."""

import re

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from django.utils.html import strip_tags

from decks.cards import make_card, placed
from decks.files import services as files
from decks.files.report import Options
from decks.models import Takedown
from decks.services import adjustments, decks, drafts, owned, versions
from decks.services.reading import read_draft
from games.refusals import Refusal
from hotseat.events.services import events
from tests.decks.admin.pages import logged_in, submit


def url(deck, page):
    return f"/admin/decks/deck/{deck.pk}/{page}/"


def editor(user, deck, name="cold-1"):
    return logged_in(user).get(url(deck, f"sets/{deck.sets.get(name=name).pk}"))


def merge(user, deck, content):
    reading = files.read_file(
        user=user, data=content.encode(), filename="a.csv", options=Options(), deck=deck
    )
    return files.import_cards(user=user, deck=deck, reading=reading)


def points(deck, text):
    return deck.cards.values_list("reward", "refusal", "penalty").get(text=text)


@pytest.mark.parametrize(
    ("column", "cell", "wanted"), [("reward", 20, (20, 18, 15)), ("penalty", 9, (20, 18, 9))]
)
def test_a_merge_keeps_typed_points_and_previews_what_it_saves(owner, deck, column, cell, wanted):
    drafts.add_card(
        user=owner, deck=deck, card=make_card(text="Purr", reward=20, refusal=18, penalty=15)
    )
    form = {"pasted": f"text,{column}\nPurr,{cell}", "mode": "merge"}
    assert (
        "+{} / −{} / −{}".format(*wanted) in logged_in(owner).post(url(deck, "import"), form).text
    )
    logged_in(owner).post(url(deck, "import"), form | {"save": ""})
    assert points(deck, "Purr") == wanted


def test_a_merge_takes_the_heat_of_the_set_that_it_names(owner, deck):
    drafts.add_set(user=owner, deck=deck, name="Attic", heat="hot")
    merge(owner, deck, "text,set\nPurr,Attic")
    assert points(deck, "Purr") == (16, 16, 8)


def test_a_merge_into_another_set_does_not_undo_a_takedown(owner, deck):
    Takedown.objects.create(card_id=deck.cards.get(text="Hum a tune").card_id)
    assert merge(owner, deck, "text,set\nHum a tune,Attic")["added"] == 0


def test_a_merge_keeps_the_translations_that_the_file_lacks(owner, deck):
    merge(owner, deck, "text,text_it\nHum a tune,Canticchia")
    merge(owner, deck, "text,text_de\nHum a tune,Summe")
    submit(editor(owner, deck), {"cards-0-seconds": "5"})
    assert set(placed(read_draft(user=owner, deck=deck))[0][1].translations) == {"it", "de"}


def test_the_command_line_refuses_a_draft_that_has_changed(owner, deck, tmp_path):
    (path := tmp_path / "a.txt").write_text("Purr")
    options = ["--slug", deck.slug, "--owner", owner.username, "--replace", "--draft-revision=0"]
    with pytest.raises(CommandError, match="Someone else changed"):
        call_command("deck", "import", str(path), *options)


def test_a_new_reward_takes_formula_points_along(owner, deck):
    card = drafts.add_card(user=owner, deck=deck, card=make_card(text="Purr"))
    change = adjustments.Adjustment(reward=12)
    adjustments.adjust_cards(user=owner, deck=deck, pks=[card.pk], adjustment=change)
    assert points(deck, "Purr") == (12, 6, 3)


def test_a_restore_keeps_empty_sets_and_lists_the_sets_that_go(owner, deck):
    drafts.add_set(user=owner, deck=deck, name="Attic", heat="hot")
    drafts.rename_set(user=owner, card_set=deck.sets.get(name="cold-1"), name="Porch")
    page = logged_in(owner).get(url(deck, "versions/1/restore"))
    assert "leaves the draft: Porch." in page.text
    submit(page, {})
    assert set(deck.set_heats()) == {"Attic", "cold-1", "hot-1"}


def test_an_editor_whose_set_is_gone_keeps_the_whole_card(teammate, deck):
    page = editor(teammate, deck)
    deck.sets.get(name="cold-1").delete()
    submit(submit(page, {"cards-2-text": "Purr", "cards-2-partner": "either"}), {})
    assert deck.cards.get(text="Purr", set__name="cold-1").partner == "either"


def test_deleting_a_card_says_so(owner, deck):
    answer = submit(editor(owner, deck), {"cards-0-remove": "on"})
    assert "Deleted 1 card." in answer.client.get(answer.url).text


def test_a_new_title_is_unpublished_and_hidden_from_outsiders(owner, stranger, public_deck):
    deck = public_deck
    assert "Keep version 1" in logged_in(owner).get(url(deck, "publish")).text
    decks.update_deck(user=owner, deck=deck, revision=deck.revision, title="Surprise")
    assert deck.has_unpublished_changes
    for action in ("copy_chosen", "publish_chosen", "delete_chosen"):
        chosen = {"action": action, "_selected_action": deck.pk}
        assert (
            "Surprise"
            not in logged_in(stranger).post("/admin/decks/deck/", chosen, follow=True).text
        )


def test_co_editors_are_found_in_any_case_and_may_be_switched_off(owner, teammate, stranger, deck):
    teammate.is_active = False
    teammate.save()
    names = f"{teammate.username}, {stranger.username.upper()}"
    submit(logged_in(owner).get(url(deck, "settings")), {"editors": names})
    assert owned.editor_names(deck) == sorted([teammate.username, stranger.username])


def test_a_switched_off_account_gets_no_password_link(django_user_model, teammate):
    boss = django_user_model.objects.create(username="boss", role="admin")
    teammate.is_active = False
    teammate.save()
    chosen = {"action": "make_password_links", "_selected_action": teammate.pk}
    assert "gets no link" in logged_in(boss).post("/admin/accounts/user/", chosen, follow=True).text


def test_decks_and_versions_have_limits(owner, deck, monkeypatch):
    monkeypatch.setattr(decks, "MAX_DECKS", 1)
    monkeypatch.setattr(versions, "MAX_VERSIONS", 1)
    with pytest.raises(Refusal, match="at most 1 decks"):
        decks.copy_deck(user=owner, deck=deck)
    merge(owner, deck, "Purr")
    with pytest.raises(Refusal, match="at most 1 versions"):
        versions.publish(user=owner, deck=deck)


def test_each_role_is_offered_its_own_tasks(owner, moderator, deck):
    merge(owner, deck, "Purr")
    home = logged_in(owner).get("/admin/").text
    assert all(words in home for words in ("Make a deck", "Plan an evening", deck.title))
    assert "Waiting for you" not in home
    assert "Make a deck" not in logged_in(moderator).get("/admin/").text


def test_an_event_keeps_a_switched_off_co_organiser(owner, teammate, stranger):
    names = [teammate.username]
    event = events.create_event(
        user=owner, name="Fair", starts_at=timezone.now(), co_organisers=names
    )
    teammate.is_active = False
    teammate.save()
    names.append(stranger.username.upper())
    events.update_event(user=owner, event=event, revision=event.revision, co_organisers=names)
    assert set(event.editors.all()) == {teammate, stranger}


def test_pages_call_sets_and_forfeits_what_players_call_them(owner, deck):
    versions.publish(user=owner, deck=deck)
    submit(editor(owner, deck), {"cards-0-penalty": "0", "cards-0-reward": "40"})
    pages = ["change", "versions", "versions/1", "publish", "history", "print", "rehearse"]
    for page in [*pages, f"sets/{deck.sets.get(name='cold-1').pk}/settings"]:
        answer = logged_in(owner).get(url(deck, page))
        assert answer.status_code == 200
        assert not re.findall(r"(?i)penalty|(?:cold|hot)-\d", strip_tags(answer.text)), page
    assert "Forfeit cost" in logged_in(owner).get(url(deck, "publish")).text
