from typing import Any

from django import forms
from msgspec.structs import asdict

from decks import library
from decks.access import Viewer
from decks.admin.base import LongText
from decks.cards import CLOTHES, HEATS, PARTNERS, PICKS
from decks.moderation import policy, queue
from decks.moderation.checks import site
from decks.moderation.models import Submission
from decks.moderation.services.reviewing import edited

VERDICTS = ["approve", "changes", *(f"reject:{reason}" for reason in policy.REASONS)]
TAKEDOWNS = [f"take_down:{reason}" for reason in policy.REASONS]
RULINGS = ["keep", "restore", *TAKEDOWNS]


class VerdictForm(forms.Form):
    """Each button is a decision, with its reason if it needs one."""

    verdict = forms.ChoiceField(choices=[(verdict, verdict) for verdict in VERDICTS])
    reject_note = LongText(required=False)
    changes_note = LongText(required=False)

    def grounds(self) -> dict[str, Any]:
        decision, _, reason = self.cleaned_data["verdict"].partition(":")
        note = self.cleaned_data.get(f"{decision}_note", "")
        return {"decision": decision, "reason": reason, "note": note}


class ReviewForm(VerdictForm):
    revision = forms.IntegerField()


class RulingForm(forms.Form):
    revision = forms.IntegerField()
    verdict = forms.ChoiceField(choices=[(ruling, ruling) for ruling in RULINGS])
    note = LongText(required=False)


class TakedownForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(ruling, ruling) for ruling in TAKEDOWNS])
    note = LongText(required=False)


class ApprovalForm(forms.Form):
    text = LongText(label="Challenge")
    penalty_text = LongText(label="Forfeit", required=False)
    reward = forms.IntegerField(required=False)
    refusal = forms.IntegerField(required=False)
    penalty = forms.IntegerField(label="Forfeit cost", required=False)
    heat = forms.ChoiceField(choices=HEATS)
    partner = forms.ChoiceField(choices=PARTNERS)
    pick = forms.ChoiceField(choices=PICKS)
    clothes = forms.TypedChoiceField(choices=CLOTHES, coerce=int)
    seconds = forms.IntegerField(label="Seconds", required=False)

    def __init__(self, data: Any, user: Viewer, submission: Submission) -> None:
        card = submission.card
        standard = edited(card, {"refusal": None})
        follows_formula = (standard.refusal, standard.penalty) == (card.refusal, card.penalty)
        blanks = {"refusal": None, "penalty": None} if follows_formula else {}
        listed = {topic["slug"]: topic["name"] for topic in library.topics()}
        self.lacking = site.adviser()(card).lacking
        offered = {"deck": submission.deck_id, "topics": [*card.topics, *self.lacking.topics]}
        super().__init__(data, initial=asdict(card) | blanks | offered)
        for name in ("refusal", "penalty"):
            self.fields[name].widget.attrs["placeholder"] = "auto"
        self.fields["topics"] = forms.MultipleChoiceField(
            choices={topic: topic for topic in card.topics} | listed, required=False
        )
        if submission.for_library:
            self.fields["deck"] = forms.ModelChoiceField(
                queue.target_decks(user),
                label="Add it to the draft of",
                required=not submission.room,
                empty_label="No deck: tonight only" if submission.room else "Choose a deck",
            )

    def choices(self) -> dict[str, Any]:
        edits = dict(self.cleaned_data)
        return {"deck": edits.pop("deck", None), "edits": edits}

    def has_faulty_words(self) -> bool:
        return bool(self.errors.keys() & {"text", "penalty_text", "seconds"})
