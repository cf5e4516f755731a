"""A form whose answer was lost, and which is sent again, makes nothing a second time."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from decks.models import AuditEntry, FormReceipt

View = Callable[..., HttpResponse]
# Django masks this anew for each page, so it tells one visit to a form from the next.
VISIT = "csrfmiddlewaretoken"
# By the pages' names. The same words are a repeat even if they come from a new visit.
TYPED = {"add", "import_new"}
# These may be meant twice, so only the same visit is a repeat.
PRESSED = {"changelist", "copy", "add_set", "set", "add_table", "copy_table", "add_planned"}
KEPT_FOR = timedelta(hours=1)
# After this, a request that has not finished never will.
LONGEST_REQUEST = timedelta(minutes=3)


def once(view: View, name: str, list_page: str) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not _is_guarded(request, name):
            return view(request, **arguments)
        digest, before = _digest(request, name), _latest_entry(request)
        receipt, _ = FormReceipt.objects.get_or_create(user_id=request.user.pk)
        theirs = FormReceipt.objects.filter(pk=receipt.pk)
        if _is_repeat(receipt, digest, before) or not theirs.filter(at=receipt.at).update(
            digest=digest, location="", at=timezone.now()
        ):
            return _answer_again(request, theirs.get().location, list_page)
        outcome: dict[str, Any] = {"digest": ""}
        try:
            response = view(request, **arguments)
            if "Location" in response and (after := _latest_entry(request)) != before:
                outcome = {"location": response["Location"], "entry": after}
            return response
        finally:
            theirs.filter(digest=digest).update(**outcome)

    return answer if name in TYPED | PRESSED else view


def _is_guarded(request: HttpRequest, name: str) -> bool:
    if name == "import_new":
        return "save" in request.POST
    return request.method == "POST" and (name in TYPED or VISIT in request.POST)


def _is_repeat(receipt: FormReceipt, digest: str, latest_entry: int) -> bool:
    """Whoever has done something else since then has seen the answer, and means it."""
    age = timezone.now() - receipt.at
    if receipt.location:
        return (receipt.digest, receipt.entry) == (digest, latest_entry) and age < KEPT_FOR
    return receipt.digest == digest and age < LONGEST_REQUEST


def _answer_again(request: HttpRequest, location: str, list_page: str) -> HttpResponse:
    if location:
        messages.success(request, "Saved. You sent this twice, and it counted once.")
    else:
        messages.warning(request, "What you sent before is still being saved. Reload in a moment.")
    return redirect(location or list_page)


def _digest(request: HttpRequest, name: str) -> str:
    fields = sorted(pair for pair in request.POST.lists() if name in PRESSED or pair[0] != VISIT)
    digest = hashlib.sha256(ascii((request.get_full_path(), fields)).encode())
    for key in sorted(request.FILES):
        for upload in request.FILES.getlist(key):
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
    return digest.hexdigest()


def _latest_entry(request: HttpRequest) -> int:
    entries = AuditEntry.objects.filter(actor_id=request.user.pk)
    return entries.values_list("pk", flat=True).first() or 0
