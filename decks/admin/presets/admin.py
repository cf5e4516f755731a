from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from decks.admin.base import View, fixed_filter, user_of
from decks.admin.owned import OwnedAdmin, WhoseFilter
from decks.admin.presets import keeping, pages, rehearsing, translations
from decks.models import Preset
from decks.services.presets import copy_preset
from games.registry import ENGINES

_GAMES = {game: engine.name for game, engine in ENGINES.items()}


@admin.register(Preset)
class PresetAdmin(OwnedAdmin[Preset]):
    list_display = ["name", "game_name", "in_library", "owner_name"]
    list_filter = [WhoseFilter, fixed_filter("game", "game", _GAMES)]
    change_list_template = "admin/decks/presets/list.html"
    search_fields = ["name", "table_rules"]
    actions = ["copy_chosen", "delete_chosen"]

    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield from super().pages()
        yield "add/", "add", pages.new_preset
        yield "example/<slug:game>/", "example", pages.example
        yield "<int:pk>/change/", "change", pages.open_preset
        yield "<int:pk>/copy/", "copy", pages.copy
        yield "<int:pk>/translations/", "translations", translations.translations
        yield "import/", "import", keeping.import_file
        yield "<int:pk>/export/", "export", keeping.export
        yield "<int:pk>/rehearse/", "rehearse", rehearsing.rehearse

    def history_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        return keeping.history(request, pk)

    @admin.display(description="game", ordering="game")
    def game_name(self, preset: Preset) -> str:
        return _GAMES.get(preset.game, preset.game)

    @admin.action(description="Make a copy", permissions=["add"])
    def copy_chosen(self, request: HttpRequest, presets: QuerySet[Preset]) -> None:
        user = user_of(request)
        self.for_each(request, presets, "Copied", lambda each: copy_preset(user=user, preset=each))
