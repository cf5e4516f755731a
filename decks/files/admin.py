"""The deck pages' tools: import, export, print and rehearse."""

from typing import Any

from django.contrib import admin
from django.urls import URLPattern


def tool_urls(deck_admin: admin.ModelAdmin[Any]) -> list[URLPattern]:
    return []
