"""An organiser's house rules ask to enter the public library."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from decks import access, audit
from decks.access import Actor
from decks.cards import make_card
from decks.languages import language_name
from decks.models import Preset
from decks.moderation.models import Submission, to_json
from decks.services.presets import put_preset_in_library
from games.refusals import Refusal
from games.registry import engine_for

Status = Submission.Status


def requests_of(preset: Preset) -> QuerySet[Submission]:
    return Submission.objects.filter(preset=preset).order_by("-id")


@transaction.atomic
def ask_for_review(*, user: Actor, preset: Preset) -> Submission:
    """For the preset as it is now. It replaces any request that is still open."""
    access.require_manager(user, preset)
    preset = Preset.objects.select_for_update().get(pk=preset.pk)
    if preset.is_public:
        raise Refusal("nothing_to_review", "These house rules are in the public library already.")
    current = requests_of(preset).filter(status=Status.PENDING, preset_revision=preset.revision)
    if waiting := current.first():
        return waiting
    withdraw_request(user=user, preset=preset)
    requests_of(preset).filter(status=Status.CHANGES).update(status=Status.WITHDRAWN)
    # As a card's text, the words get the same flags and search as anything else in the queue.
    written = to_json(make_card(text=_words_of(preset), heat="cold"))
    request = Submission.objects.create(
        preset=preset, preset_revision=preset.revision, written=written, for_library=True
    )
    after = {"preset": preset.slug}
    audit.record(actor=user, action="submission.create", target=request, after=after)
    return request


def _words_of(preset: Preset) -> str:
    engine = engine_for(preset.game)
    sentences = map(str, engine.describe_rules(engine.rules_model.parse(preset.rules)))
    text = "\n".join(filter(None, (preset.name, preset.table_rules, *sentences)))
    unsaid = [words for words in _listed_words(preset.rules) if words not in text]
    text = f"{text}\nAlso named: {', '.join(unsaid)}." if unsaid else text
    for code, names in preset.rules.get("translations", {}).items():
        pairs = (f"“{original}” is “{name}”" for original, name in names.items())
        text += f"\nIn {language_name(code)}, {', '.join(pairs)}."
    return text


def _listed_words(value: object) -> Iterator[str]:
    """Lists of topics are free text too, and hosts see them in the form."""
    if isinstance(value, dict):
        for inner in value.values():
            yield from _listed_words(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from [inner] if isinstance(inner, str) else _listed_words(inner)


@transaction.atomic
def withdraw_request(*, user: Actor, preset: Preset) -> None:
    access.require_manager(user, preset)
    for request in requests_of(preset).filter(status=Status.PENDING):
        still_waiting = Submission.objects.filter(pk=request.pk, status=Status.PENDING)
        if still_waiting.update(status=Status.WITHDRAWN):
            audit.record(actor=user, action="submission.withdraw", target=request)


def approve(user: Actor, request: Submission) -> None:
    assert request.preset
    put_preset_in_library(user=user, preset=request.preset, revision=request.preset_revision)
