"""Choosing sets. A site may have thousands, so a form lists some, and searches for the rest."""

from itertools import islice
from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from decks import library
from decks.admin.base import user_of
from decks.cards import set_label
from decks.similarity import plain
from hotseat.accounts.models import User
from hotseat.events.admin.base import own_event

MOST_LISTED = 30
Choices = list[tuple[str, str]]


class SetList(forms.CheckboxSelectMultiple):
    def render(self, name: str, value: Any, *args: Any, **kwargs: Any) -> SafeString:
        every: Choices = list(self.choices)  # type: ignore[arg-type]
        if len(every) <= MOST_LISTED:
            return super().render(name, value, *args, **kwargs)
        chosen = set(value or ())
        decks = {ref.partition("/")[0] for ref in chosen}
        every.sort(key=lambda each: each[0].partition("/")[0] not in decks)
        listed = [each for n, each in enumerate(every) if n < MOST_LISTED or each[0] in chosen]
        boxes = forms.CheckboxSelectMultiple(self.attrs, listed).render(
            name, value, *args, **kwargs
        )
        context = {"name": name, "boxes": boxes, "count": len(every)}
        return render_to_string("admin/events/set_list.html", context)


class FoldedSetList(SetList):
    """A list that repeats the one above it stays shut until it is used."""

    def render(self, name: str, value: Any, *args: Any, **kwargs: Any) -> SafeString:
        boxes = super().render(name, value, *args, **kwargs)
        html = "<details{}><summary>Choose other sets</summary>{}</details>"
        return format_html(html, " open" if value else "", boxes)


def sets_for(user: User, chosen: set[str]) -> Choices:
    labels = {
        f"{deck['slug']}/{each['name']}": f"{deck['title']}: {set_label(each['name'])} "
        f"({each['heat']}, {each['cards']} card{pluralize(each['cards'])}, "
        f"{each['total_reward']} points)"
        for deck in library.playable_decks(user)
        for each in deck["sets"]
    }
    return [*labels.items(), *((ref, ref) for ref in sorted(chosen - labels.keys()))]


def search(request: HttpRequest, pk: int) -> JsonResponse:
    own_event(request, pk)
    words = set(plain(request.GET.get("q", "")[:100]).split())
    found = (
        (ref, label)
        for ref, label in sets_for(user_of(request), set())
        if _has_all(words, f"{ref} {label.rpartition(' (')[0]}")
    )
    return JsonResponse({"sets": list(islice(found, MOST_LISTED)), "more": any(found)})


def _has_all(words: set[str], name: str) -> bool:
    searched = plain(name)
    return all(word in searched for word in words)
