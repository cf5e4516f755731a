"""The audit log. It has no page that writes, and its model refuses changes too."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from decks import access
from decks.admin.base import is_key, page_of, show, user_of
from decks.differences import FieldChange
from decks.models import AuditEntry
from decks.moderation import queue
from decks.moderation.admin.base import ReviewAdmin
from decks.moderation.models import Case, Submission

PERIODS = {"": "Any time", "1": "Last 24 hours", "7": "Last 7 days", "30": "Last 30 days"}


def entries_for(user: access.Viewer) -> QuerySet[AuditEntry]:
    """Entries quote private decks, so only admins read them all."""
    if access.is_admin(user):
        return AuditEntry.objects.all()
    account = access.account_of(user)
    readable = Q(actor_id=account.pk if account else 0)
    if access.can_moderate(user):
        readable |= Q(target_type__startswith="moderation.") | Q(action="deck.library")
    return AuditEntry.objects.filter(readable)


class FilterForm(forms.Form):
    who = forms.ChoiceField(required=False)
    action = forms.ChoiceField(required=False)
    days = forms.ChoiceField(label="When", choices=PERIODS, required=False)
    q = forms.CharField(label="What or why", max_length=200, required=False)

    def __init__(self, data: Any, user: access.Viewer) -> None:
        super().__init__(data)
        self.user, self.entries = user, entries_for(user)
        who = {name: name for name in self._values("actor_name")}
        actions = {key: AuditEntry(action=key).action_in_words for key in self._values("action")}
        self.fields["who"] = forms.ChoiceField(choices={"": "Anyone"} | who, required=False)
        self.fields["action"] = forms.ChoiceField(choices={"": "Any"} | actions, required=False)

    def _values(self, column: str) -> Iterable[str]:
        return self.entries.order_by(column).values_list(column, flat=True).distinct()

    def matches(self) -> QuerySet[AuditEntry]:
        if not self.is_valid():
            return self.entries.none()
        who, action, days, text = (self.cleaned_data[name] for name in self.fields)
        wanted = (
            who and Q(actor_name=who),
            action and Q(action=action),
            days and Q(at__gte=timezone.now() - timedelta(days=int(days))),
            text
            and Q(target_label__icontains=text)
            | Q(reason__icontains=text)
            | Q(after__card__icontains=text)
            | self._about_cards_that_say(text),
        )
        return self.entries.filter(*filter(None, wanted))

    def _about_cards_that_say(self, text: str) -> Q:
        """An entry may not hold a guest's words, but its case does until the room is purged."""
        says = Q(seen__text__icontains=text) | Q(seen__penalty_text__icontains=text)
        keys = queue.cases_for(self.user).filter(says).values(key=Cast("pk", CharField()))
        return Q(target_type=Case._meta.label_lower, target_id__in=keys)


def _links(user: access.Viewer, entries: Iterable[AuditEntry]) -> dict[tuple[str, str], str]:
    """To the cases and submissions that still exist, and that this user may open."""
    keys = [entry.target_id for entry in entries if is_key(entry.target_id)]
    cases = queue.cases_for(user).filter(pk__in=keys).prefetch_related(None)
    submissions = queue.submissions_for(user).filter(pk__in=keys)
    return {
        (Case._meta.label_lower, str(pk)): reverse(
            "admin:moderation_case_changelist", query={"status": status, "case": pk}
        )
        for pk, status in cases.values_list("pk", "status")
    } | {
        (Submission._meta.label_lower, str(pk)): reverse(
            "admin:moderation_submission_review", args=[pk]
        )
        for pk in submissions.values_list("pk", flat=True)
    }


def changes_in(entry: AuditEntry) -> list[FieldChange]:
    before, after = entry.before or {}, entry.after or {}
    return [
        FieldChange.of(name.replace("_", " "), before.get(name), after.get(name))
        for name in before | after
        if before.get(name) != after.get(name)
    ]


@require_safe
def show_log(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET, user_of(request))
    page = page_of(request, form.matches())
    links = _links(user_of(request), page)
    entries = [
        (entry, changes_in(entry), links.get((entry.target_type, entry.target_id)))
        for entry in page
    ]
    context = {"opts": AuditEntry._meta, "form": form, "page": page, "entries": entries}
    return show(request, "moderation/log", "Audit log", **context)


@admin.register(AuditEntry)
class AuditAdmin(ReviewAdmin[AuditEntry]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return show_log(request)
