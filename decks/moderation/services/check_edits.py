"""An admin extends the checks, or switches some off."""

from collections.abc import Collection, Sequence

from django.db import transaction

from decks import access, audit
from decks.access import Actor
from decks.moderation.checks.catalogue import ANY, LANGUAGES, shipped
from decks.moderation.checks.phrases import BadPhrase
from decks.moderation.checks.site import subjects
from decks.moderation.models import CheckEdit
from decks.moderation.signals import assessments_outdated
from decks.validation import Invalid, is_storable
from games.refusals import NotFound, Refusal

MAX_ADDED = 100


def find(language: str, subject: str) -> CheckEdit:
    if language not in (*LANGUAGES, ANY) or subject not in subjects():
        raise NotFound("unknown_check", "There are no such checks.")
    key = {"language": language, "subject": subject}
    return CheckEdit.objects.filter(**key).first() or CheckEdit(**key)


def save(
    *,
    user: Actor,
    language: str,
    subject: str,
    revision: int,
    switched_off: Collection[int],
    added: Sequence[str],
) -> None:
    access.require_admin(user)
    find(language, subject)
    _check_phrases(language, added)
    after = {"switched_off": sorted(switched_off), "added": list(added)}
    with transaction.atomic():
        row, _ = CheckEdit.objects.get_or_create(language=language, subject=subject)
        before = {"switched_off": row.switched_off, "added": row.added}
        if before == after:
            return
        as_read = CheckEdit.objects.filter(pk=row.pk, revision=revision)
        if not as_read.update(revision=revision + 1, **after):
            raise Refusal(
                "outdated", "Somebody changed these checks meanwhile. Save again to keep yours."
            )
        audit.record(actor=user, action="checks.save", target=row, before=before, after=after)
        transaction.on_commit(lambda: assessments_outdated.send(CheckEdit))


def _check_phrases(language: str, lines: Sequence[str]) -> None:
    if len(lines) > MAX_ADDED:
        raise Invalid({"added": f"Give at most {MAX_ADDED} phrases. Join some with “|”."})
    for number, line in enumerate(lines, 1):
        if not is_storable(line):
            raise Invalid({"added": f"Phrase {number} holds a hidden character. Retype it."})
        try:
            shipped(language).grammar.read(line)
        except BadPhrase as problem:
            raise Invalid({"added": f"Phrase {number}: {problem}"}) from None
