from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest

from decks.admin.base import user_of
from decks.languages import language_name
from decks.models import Topic
from decks.services import topics


class TopicForm(forms.ModelForm[Topic]):
    """With the name in each of the interface's other languages."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, code in _NAME_FIELDS.items():
            self.initial[name] = self.instance.translations.get(code, "")

    def save(self, commit: bool = True) -> Topic:
        names = {code: self.cleaned_data[name] for name, code in _NAME_FIELDS.items()}
        names = self.instance.translations | names
        self.instance.translations = {code: name for code, name in names.items() if name}
        return super().save(commit)


_NAME_FIELDS = {f"name_{code}": code for code, _ in settings.LANGUAGES if code != "en"}
TopicForm.declared_fields |= {
    name: forms.CharField(
        label=f"In {language_name(code)}", max_length=topics.MAX_NAME, required=False
    )
    for name, code in _NAME_FIELDS.items()
}


@admin.register(Topic)
class TopicAdmin(admin.ModelAdmin[Topic]):
    """Only admins hold Django's own permissions, so only they get here."""

    list_display = ["name", "slug"]
    form = TopicForm
    fields = ["name", "slug", *_NAME_FIELDS]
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
