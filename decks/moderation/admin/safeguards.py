from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks import access
from decks.admin.base import View, page_of, show, user_of, viewer_of
from decks.moderation.admin.base import ReviewAdmin
from decks.moderation.models import Block, FlaggedWord
from decks.moderation.services import safeguards
from decks.moderation.services.forgetting import KEEP_LINKS_FOR


@admin.register(Block)
class BlockAdmin(ReviewAdmin[Block]):
    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield "<int:pk>/lift/", "lift", lift

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return access.can_moderate(viewer_of(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        safeguards.require_moderator(user_of(request))
        page = page_of(request, Block.objects.all())
        context = {"opts": self.opts, "page": page, "days": KEEP_LINKS_FOR.days}
        return show(request, "moderation/blocks", "Blocked guests", **context)


@require_POST
def lift(request: HttpRequest, pk: int) -> HttpResponse:
    safeguards.lift_block(user=user_of(request), pk=pk)
    messages.success(request, "That guest may send cards again.")
    return redirect("admin:moderation_block_changelist")


@admin.register(FlaggedWord)
class FlaggedWordAdmin(admin.ModelAdmin[FlaggedWord]):
    """Only admins hold Django's own permissions, so only they get here."""

    search_fields = ["word"]
    actions = None

    def save_model(self, request: HttpRequest, obj: FlaggedWord, form: Any, change: bool) -> None:
        safeguards.save_word(user=user_of(request), word=obj)

    def delete_model(self, request: HttpRequest, obj: FlaggedWord) -> None:
        safeguards.delete_word(user=user_of(request), word=obj)
