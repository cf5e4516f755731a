"""The policy checks, for admins to read, try, extend and switch off."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from decks import access
from decks.admin.base import LongText, View, add_refusal, posted, show, user_of, viewer_of
from decks.moderation.admin.base import ReviewAdmin
from decks.moderation.checks import site
from decks.moderation.checks.catalogue import ANY, LANGUAGES, shipped
from decks.moderation.checks.site import subjects
from decks.moderation.models import CheckEdit
from decks.moderation.services import check_edits
from games.content import MAX_TEXT_LENGTH
from games.refusals import Refusal

NAMES = LANGUAGES | {ANY: "Any language"}


@admin.register(CheckEdit)
class CheckAdmin(ReviewAdmin[CheckEdit]):
    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield "<slug:language>/<str:subject>/", "phrases", edit_phrases

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.is_admin(viewer_of(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        access.require_admin(user_of(request))
        language = asked if (asked := request.GET.get("language", "")) in NAMES else "en"
        edits = {row.subject: row for row in CheckEdit.objects.filter(language=language)}
        names, text = subjects(), request.GET.get("text", "")[:MAX_TEXT_LENGTH]
        return show(
            request,
            "moderation/checks",
            "Policy checks",
            opts=self.opts,
            languages=NAMES,
            language=language,
            subjects=[
                (key, name, len(shipped(language).phrases.get(key, ())), edits.get(key))
                for key, name in names.items()
            ],
            text=text,
            marks=[
                (mark, names[mark.subject], text[mark.start : mark.end])
                for mark in site.current().marks(text)
                if mark.subject in names
            ],
        )


class PhrasesForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**30)
    added = LongText(label="Your own phrases, one to a line", required=False)

    def __init__(self, data: Any, row: CheckEdit, lines: dict[int, str]) -> None:
        initial = {"revision": row.revision, "off": row.switched_off, "added": "\n".join(row.added)}
        super().__init__(data, initial=initial)
        self.fields["added"].widget.attrs["rows"] = 5
        self.fields["off"] = forms.TypedMultipleChoiceField(
            label="Shipped phrases",
            help_text="Tick a phrase to switch it off.",
            choices=lines,
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


def edit_phrases(request: HttpRequest, language: str, subject: str) -> HttpResponse:
    access.require_admin(user_of(request))
    row, data = check_edits.find(language, subject), shipped(language)
    lines = data.phrases.get(subject, {})
    form = PhrasesForm(posted(request) and request.POST.copy(), row, lines)
    if form.is_valid():
        try:
            check_edits.save(
                user=user_of(request),
                language=language,
                subject=subject,
                revision=form.cleaned_data["revision"],
                switched_off=set(form.cleaned_data["off"]),
                added=list(filter(None, map(str.strip, form.cleaned_data["added"].splitlines()))),
            )
            messages.success(request, "Saved. Waiting cards are checked again.")
            return redirect(request.path)
        except Refusal as refusal:
            add_refusal(form, refusal)
            if refusal.code == "outdated":
                form.data["revision"] = row.revision  # type: ignore[index]
    used = set(re.findall(r"@(\w+)", " ".join([*lines.values(), *row.added])))
    lists = sorted(data.lists.items(), key=lambda entry: entry[0] not in used)
    title = f"{subjects()[subject]} ({NAMES[language]})"
    context = {"opts": CheckEdit._meta, "form": form, "lists": lists, "language": language}
    return show(request, "moderation/phrases", title, **context)
