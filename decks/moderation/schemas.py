"""What the moderation routes take and give."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.utils.translation import gettext
from msgspec.structs import asdict
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from decks.cards import MAX_TOPICS, make_card
from decks.moderation import policy
from decks.moderation.models import Case, Submission
from decks.moderation.services.reports import Ruling
from decks.moderation.services.reviewing import Decision
from games.content import MAX_TEXT_LENGTH, Card, Heat, Partner, Pick

Status = Literal["pending", "changes", "approved", "rejected", "withdrawn"]
Words = Annotated[str, StringConstraints(strip_whitespace=True)]
Revision = Annotated[int, Field(ge=0, lt=2**31)]


class CardTerms(BaseModel):
    """Null is the same as leaving a field out."""

    model_config = ConfigDict(strict=True)

    penalty_text: Words | None = None
    heat: Heat | None = None
    reward: int | None = None
    refusal: int | None = None
    penalty: int | None = None
    partner: Partner | None = None
    pick: Pick | None = None
    clothes: int | None = None
    topics: list[Words] | None = Field(None, max_length=MAX_TOPICS)
    seconds: int | None = None

    def card_fields(self) -> dict[str, Any]:
        given = self.model_dump(include={"text", *CardTerms.model_fields}, exclude_none=True)
        return given | {"topics": tuple(given["topics"])} if "topics" in given else given


class GuestCard(CardTerms):
    text: Words

    def card(self) -> Card:
        # On a solo card, nobody would be asked before it is done to them.
        implied: dict[str, Any] = {"partner": "either"} if "{partner}" in self.text else {}
        return make_card(**implied | self.card_fields())


class Verdict(CardTerms):
    revision: Revision
    decision: Decision
    reason: Words | None = Field(None, description="An id from `/policy`, or words for the author.")
    note: Words = ""
    text: Words | None = None
    deck: str | None = Field(None, description="A slug. Null keeps the card out of every deck.")

    def grounds(self) -> dict[str, str]:
        if self.reason in policy.REASONS:
            return {"reason": self.reason, "note": self.note}
        return {"note": " ".join(filter(None, (self.reason, self.note)))}


class TakedownGrounds(BaseModel):
    reason: str = Field("", description="An id from `/policy`.")
    note: Words = ""


class CaseVerdict(TakedownGrounds):
    revision: Revision
    decision: Ruling


class Reopening(BaseModel):
    revision: Revision


class Wording(BaseModel):
    text: str = Field(max_length=MAX_TEXT_LENGTH)
    penalty_text: str = Field("", max_length=MAX_TEXT_LENGTH)


class Note(BaseModel):
    note: Words = ""


class Face(BaseModel):
    text: str
    penalty_text: str = ""
    heat: Heat | None = None
    reward: int | None = None
    refusal: int | None = None
    penalty: int | None = None
    partner: Partner | None = None
    pick: Pick | None = None
    clothes: int | None = None
    topics: list[str] = []
    seconds: int | None = None
    translations: dict[str, Wording] = {}


class OwnSubmission(Face):
    id: int
    revision: int
    status: Status
    tonight: bool
    library: bool
    reviewer: Literal["site", "host"]
    reason: str
    reason_in_words: str
    note: str
    can_revise: bool
    can_withdraw: bool
    left_out: bool = Field(False, description="Approved, but its table's rules keep it out")

    @classmethod
    def fields_of(cls, row: Submission) -> dict[str, Any]:
        face = {"text": row.text} if row.version_id or row.preset_id else asdict(row.card)
        same = ("id", "revision", "status", "reason", "note", "can_revise", "can_withdraw")
        return face | {
            **{name: getattr(row, name) for name in same},
            "tonight": bool(row.room),
            "reviewer": "host" if row.is_for_host else "site",
            "library": row.is_in_a_deck if row.status == "approved" else row.for_library,
            "reason_in_words": gettext(policy.REASONS[row.reason]) if row.reason else "",
        }


class SubmissionInReview(OwnSubmission):
    kind: Literal["card", "deck", "preset"]
    deck: str | None
    version: int | None = Field(description="The version of `deck` that asks to be public.")
    event: str | None
    submitted_at: datetime
    decided_by: str

    @classmethod
    def fields_of(cls, row: Submission) -> dict[str, Any]:
        return super().fields_of(row) | {
            "kind": "deck" if row.version else "preset" if row.preset_id else "card",
            "deck": row.deck.slug if row.deck else None,
            "version": row.version.number if row.version else None,
            "event": row.event or None,
            "submitted_at": row.submitted_at,
            "decided_by": row.decided_by,
        }


class Lookalike(BaseModel):
    text: str
    where: str


class PolicyConcern(BaseModel):
    reason: str
    words: list[str]


class QueuedSubmission(SubmissionInReview):
    concerns: list[PolicyConcern]
    suggested_topics: list[str]
    live: bool = Field(description="Whether it waits for a room where people are playing.")
    flags: list[str]
    near_duplicates: list[Lookalike]


class ReportedCard(Face):
    id: int
    revision: int
    status: Literal["open", "taken_down", "kept"]
    deck: str | None
    reports: int
    reasons: list[str]
    opened_at: datetime

    @classmethod
    def fields_of(cls, case: Case) -> dict[str, Any]:
        reasons = [report.reason for report in case.reports.all()]
        return asdict(case.card) | {
            **{name: getattr(case, name) for name in ("id", "revision", "status", "opened_at")},
            "deck": case.deck.slug if case.deck else None,
            "reports": len(reasons),
            "reasons": sorted(set(reasons)),
        }


class Reason(BaseModel):
    id: str
    label: str


class Policy(BaseModel):
    summary: str
    library_note: str
    reasons: list[Reason]
    blanks: dict[str, Face] = Field(description="For each heat, a card with the default terms.")


class StoppedGuest(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    note: str
    created_by: str
    created_at: datetime
