from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from decks import access
from decks.admin.base import ChoiceFilter, View, user_of
from decks.admin.owned import OwnedAdmin, WhoseFilter
from decks.admin.studio import details, overview, sets, topic_review, translations, versions
from decks.admin.tools import importing, outputs, rehearsing
from decks.models import Deck, DraftCard
from decks.services.decks import copy_deck
from decks.services.versions import publish


class StatusFilter(ChoiceFilter):
    title = "status"
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("draft", "Draft"), ("changed", "Unpublished changes"), ("live", "Published")]

    def narrow(self, request: HttpRequest, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        live = Q(published__isnull=False)
        changed = live & Q(editable=True) & ~Q(draft_revision=F("published_revision"))
        return rows.filter({"draft": ~live, "changed": changed, "live": live}[value])


class LanguageFilter(ChoiceFilter):
    title = "language"
    parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        decks = access.visible_decks(user_of(request)).order_by("language")
        codes = decks.values_list("language", flat=True).distinct()
        return [(code, details.language_name(code)) for code in codes]


@admin.register(Deck)
class DeckAdmin(OwnedAdmin[Deck]):
    list_display = ["name", "status", "card_count", "in_library", "owner_name", "language"]
    list_filter = [WhoseFilter, StatusFilter, LanguageFilter]
    search_fields = ["shown_title", "slug"]
    actions = ["publish_chosen", "copy_chosen", "delete_chosen"]
    change_list_template = "admin/decks/studio/list.html"

    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield from super().pages()
        yield "import/", "import_new", importing.import_new
        yield "<int:pk>/import/", "import", importing.import_into
        yield "<int:pk>/export/", "export", outputs.export
        yield "<int:pk>/print/", "print", outputs.print_and_play
        yield "<int:pk>/rehearse/", "rehearse", rehearsing.rehearse
        yield "add/", "add", details.new_deck
        yield "<int:pk>/change/", "change", overview.overview
        yield "<int:pk>/copy/", "copy", overview.copy
        yield "<int:pk>/settings/", "settings", details.deck_settings
        yield "<int:pk>/library/", "library", details.library
        yield "<int:pk>/sets/add/", "add_set", sets.add_set
        yield "<int:pk>/sets/<int:set_pk>/", "set", sets.edit_set
        yield "<int:pk>/sets/<int:set_pk>/preview/", "preview", sets.preview
        yield "<int:pk>/sets/<int:set_pk>/settings/", "set_settings", sets.set_settings
        yield "<int:pk>/translations/", "translations", translations.translations
        yield "<int:pk>/topics/", "topics", topic_review.review_topics
        yield "<int:pk>/publish/", "publish", versions.publish
        yield "<int:pk>/versions/", "versions", versions.compare_versions
        yield "<int:pk>/versions/<int:number>/", "version", versions.read_version
        yield "<int:pk>/versions/<int:number>/restore/", "restore", versions.restore

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deck]:
        cards = DraftCard.objects.filter(deck=OuterRef("pk")).order_by().values("deck")
        return (
            super()
            .get_queryset(request)
            .annotate(
                draft_cards=Subquery(cards.annotate(count=Count("pk")).values("count")),
                shown_title=Case(
                    When(editable=True, then="title"), default="library_version__title"
                ),
                version=F("published__number"),
                public_sets=F("library_version__summary"),
            )
        )

    @admin.display(description="title", ordering="shown_title")
    def name(self, deck: Any) -> str:
        """Strangers see the title that was reviewed."""
        return str(deck.shown_title)

    def action_checkbox(self, obj: Any) -> SafeString:
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="{}">'
        return format_html(box, ACTION_CHECKBOX_NAME, obj.pk, f"Select {obj.shown_title}")

    @admin.display
    def status(self, deck: Any) -> str:
        if not deck.version:
            tone, words = "", "Draft"
        elif deck.editable and deck.has_unpublished_changes:
            tone, words = "gold", "Unpublished changes"
        else:
            tone, words = "good", f"Version {deck.version}" if deck.editable else "Published"
        return format_html('<span class="badge {}">{}</span>', tone, words)

    @admin.display(description="cards")
    def card_count(self, deck: Any) -> int:
        if deck.editable:
            return int(deck.draft_cards or 0)
        return sum(summary["cards"] for summary in deck.public_sets)

    @admin.action(description="Publish", permissions=["change"])
    def publish_chosen(self, request: HttpRequest, decks: QuerySet[Deck]) -> None:
        self.for_each(request, decks, "Published", lambda d: publish(user=user_of(request), deck=d))

    @admin.action(description="Make a copy", permissions=["add"])
    def copy_chosen(self, request: HttpRequest, decks: QuerySet[Deck]) -> None:
        self.for_each(request, decks, "Copied", lambda d: copy_deck(user=user_of(request), deck=d))
