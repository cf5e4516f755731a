"""House rules on their way into the public library, and out of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks.admin.base import user_of
from decks.admin.presets.keeping import visible
from decks.moderation.services import preset_requests
from decks.services.presets import remove_preset_from_library


@require_POST
def request_review(request: HttpRequest, pk: int) -> HttpResponse:
    user, preset = user_of(request), visible(request, pk)
    if "remove" in request.POST:
        remove_preset_from_library(user=user, preset=preset)
        messages.success(request, f"“{preset}” is out of the public library.")
        return redirect("admin:decks_preset_changelist")
    if "withdraw" in request.POST:
        preset_requests.withdraw_request(user=user, preset=preset)
        messages.success(request, "The request is withdrawn.")
    else:
        preset_requests.ask_for_review(user=user, preset=preset)
        messages.success(request, "A moderator will read it. The answer will appear on this page.")
    return redirect("admin:decks_preset_change", preset.pk)
