from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from decks.admin.base import user_of
from decks.models import Topic
from decks.services import topics


@admin.register(Topic)
class TopicAdmin(admin.ModelAdmin[Topic]):
    """Only admins hold Django's own permissions, so only they get here."""

    list_display = ["name", "slug"]
    fields = ["name", "slug"]
    actions = None

    def get_readonly_fields(self, request: HttpRequest, obj: Topic | None = None) -> list[str]:
        # Published cards and players' limits hold the tag.
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Topic | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def save_model(self, request: HttpRequest, obj: Topic, form: Any, change: bool) -> None:
        topics.save_topic(user=user_of(request), topic=obj)

    def delete_model(self, request: HttpRequest, obj: Topic) -> None:
        topics.delete_topic(user=user_of(request), topic=obj)
