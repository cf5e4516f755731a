"""The reviewers' routes. A guest's own are with the rooms."""

from typing import Any, Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from msgspec.structs import asdict
from ninja import Router
from ninja.pagination import paginate

from decks import access
from decks.api.paging import Listing
from decks.api.schemas import DeckCard
from decks.cards import make_card, placed
from decks.models import Deck
from decks.moderation import policy, queue, schemas, triage
from decks.moderation.advice import Flags, NearDuplicates
from decks.moderation.checks import site
from decks.moderation.checks.checker import Findings
from decks.moderation.models import Block, Case, Submission
from decks.moderation.schemas import QueuedSubmission, ReportedCard, SubmissionInReview
from decks.moderation.services import (
    library_requests,
    preset_requests,
    reports,
    reviewing,
    safeguards,
)
from decks.roles import User, caller_of
from decks.validation import Invalid, is_storable
from games.content import DEFAULT_REWARD, Card
from games.refusals import Forbidden

router = Router(tags=["moderation"])


def _reviewer(request: HttpRequest) -> User:
    caller = caller_of(request)
    if caller.adult_guest:
        raise Forbidden("forbidden", "This needs an account's token.")
    return caller.require_account()


@router.get("/policy", response=schemas.Policy)
def get_policy(request: HttpRequest) -> dict[str, Any]:
    """What cards may say, and the reasons for rejecting or reporting one."""
    return {
        "summary": gettext(policy.SUMMARY),
        "library_note": gettext(policy.LIBRARY_NOTE),
        "reasons": [{"id": id, "label": gettext(label)} for id, label in policy.REASONS.items()],
        "blanks": {heat: asdict(make_card(text="", heat=heat)) for heat in DEFAULT_REWARD},
    }


@router.post("/policy/check", response=list[schemas.PolicyConcern])
def check_words(request: HttpRequest, body: schemas.Wording) -> list[dict[str, Any]]:
    """The concerns that a reviewer would be shown. Nothing is stored."""
    card = make_card(text=body.text, penalty_text=body.penalty_text)
    return [concern._asdict() for concern in site.current().check(card).concerns]


def _with_warnings(request: HttpRequest, rows: list[Any]) -> list[dict[str, Any]]:
    flags, duplicates = Flags(), NearDuplicates(_reviewer(request), rows)
    checker = site.current()
    findings = (Findings([], []) if row.version else checker.check(row.card) for row in rows)
    return [
        SubmissionInReview.fields_of(row)
        | {
            "live": row.is_live,
            "concerns": [concern._asdict() for concern in found.concerns],
            "suggested_topics": found.topics,
            "flags": [] if row.version else flags.of(row.card),
            "near_duplicates": [duplicate._asdict() for duplicate in duplicates.of(row)],
        }
        for row, found in zip(rows, findings, strict=True)
    ]


@router.get("/submissions", response=Listing[QueuedSubmission])
@paginate(page=_with_warnings)
def list_submissions(
    request: HttpRequest,
    status: schemas.Status | None = None,
    q: str = "",
    order: Literal["risk"] | None = None,
) -> QuerySet[Submission]:
    """Those that the caller may decide on: cards for live rooms first, then the oldest."""
    rows = triage.narrowed(queue.submissions_for(_reviewer(request)), q)
    rows = queue.in_review_order(rows.filter(status=status) if status else rows)
    return rows.order_by(*triage.RISKIEST_FIRST) if order else rows


@router.get("/submissions/{id}/cards", response=Listing[DeckCard])
@paginate(each=lambda entry: DeckCard.of(*entry))
def list_submitted_cards(request: HttpRequest, id: int) -> list[tuple[str, Card]]:
    """What is to be read: a guest's one card, or all of a deck's version."""
    submission = queue.find_submission(_reviewer(request), id)
    return placed(submission.version.runs()) if submission.version else [("", submission.card)]


@router.post("/submissions/{id}/decision", response=SubmissionInReview)
def decide(request: HttpRequest, id: int, body: schemas.Verdict) -> dict[str, Any]:
    """An approval may change any of the card's fields. Giving `topics` vouches for them."""
    user = _reviewer(request)
    submission = reviewing.decide(
        user=user,
        pk=id,
        revision=body.revision,
        decision=body.decision,
        edits=body.card_fields(),
        deck=_target(user, body.deck) if "deck" in body.model_fields_set else "as_offered",
        **body.grounds(),
    )
    return SubmissionInReview.fields_of(submission)


@router.post("/submissions/{id}/reopen", response=SubmissionInReview)
def reopen(request: HttpRequest, id: int, body: schemas.Reopening) -> dict[str, Any]:
    """A rejected card waits again."""
    submission = reviewing.reopen(user=_reviewer(request), pk=id, revision=body.revision)
    return SubmissionInReview.fields_of(submission)


def _target(user: User, slug: str | None) -> Deck | None:
    if slug is None:
        return None
    if is_storable(slug) and (deck := queue.target_decks(user).filter(slug=slug).first()):
        return deck
    raise Invalid({"deck": "You cannot add cards to that deck."})


@router.post("/decks/{slug}/review", response={201: SubmissionInReview})
def ask_for_review(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Offer the deck's latest published version to the public library."""
    user = _reviewer(request)
    submission = library_requests.ask_for_review(user=user, deck=access.visible_deck(user, slug))
    return SubmissionInReview.fields_of(submission)


@router.post("/presets/{game}/{slug}/review", response={201: SubmissionInReview})
def offer_preset(request: HttpRequest, game: str, slug: str) -> dict[str, Any]:
    """Offer house rules, as they are now, to the public library."""
    user = _reviewer(request)
    preset = access.visible_preset(user, game, slug)
    submission = preset_requests.ask_for_review(user=user, preset=preset)
    return SubmissionInReview.fields_of(submission)


@router.get("/cases", response=Listing[ReportedCard])
@paginate(each=ReportedCard.fields_of)
def list_cases(
    request: HttpRequest, status: Literal["open", "taken_down", "kept"] | None = None
) -> QuerySet[Case]:
    cases = queue.cases_for(_reviewer(request))
    return cases.filter(status=status) if status else cases


@router.post("/cases/{id}/decision", response=ReportedCard)
def decide_case(request: HttpRequest, id: int, body: schemas.CaseVerdict) -> dict[str, Any]:
    case = reports.rule(
        user=_reviewer(request),
        pk=id,
        revision=body.revision,
        ruling=body.decision,
        reason=body.reason,
        note=body.note,
    )
    return ReportedCard.fields_of(case)


@router.post("/decks/{slug}/cards/{card_id}/takedown", response=ReportedCard)
def take_down_card(
    request: HttpRequest,
    slug: str,
    card_id: str,
    body: schemas.TakedownGrounds = schemas.TakedownGrounds(),  # noqa: B008
) -> dict[str, Any]:
    """Take down a published card that nobody need have reported. Its case can undo that."""
    user = _reviewer(request)
    deck = access.visible_deck(user, slug)
    case = reports.take_down_published(user=user, deck=deck, card_id=card_id, **body.model_dump())
    return ReportedCard.fields_of(case)


@router.post("/submissions/{id}/block", response={201: schemas.StoppedGuest})
def block_author(
    request: HttpRequest,
    id: int,
    body: schemas.Note = schemas.Note(),  # noqa: B008
) -> Block:
    """Stop the guest who wrote this card from sending more."""
    return safeguards.block_author(user=_reviewer(request), pk=id, note=body.note)


@router.get("/blocks", response=Listing[schemas.StoppedGuest])
@paginate
def list_blocks(request: HttpRequest) -> QuerySet[Block]:
    safeguards.require_moderator(_reviewer(request))
    return Block.objects.all()


@router.delete("/blocks/{id}", response={204: None})
def lift_block(request: HttpRequest, id: int) -> None:
    safeguards.lift_block(user=_reviewer(request), pk=id)
