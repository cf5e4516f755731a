"""An event as a whole: its settings, copy, history, signs, Wi-Fi and deletion."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.forms import PasswordInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.views.decorators.http import require_POST

from decks import audit
from decks.access import require_organiser
from decks.admin.base import page_of, posted, user_of
from decks.admin.owned import changes_in
from hotseat.events import access
from hotseat.events.admin.base import after_conflict, go_to, own_event, saved, show
from hotseat.events.admin.forms import EventEditForm, EventForm
from hotseat.events.links import Invitation, wifi_qr
from hotseat.events.services import events
from hotseat.web.wifi import WifiForm

USUAL_HOUR = 20


def new_event(request: HttpRequest) -> HttpResponse:
    require_organiser(user_of(request))
    tonight = timezone.localtime().replace(hour=USUAL_HOUR, minute=0)
    form = EventForm(posted(request), initial={"starts_at": tonight, "organiser_runs": True})
    if event := saved(form, partial(events.create_event, user=user_of(request))):
        return go_to("change", event)
    return show(request, "form", "New event", None, form=form, verb="Create the event")


def event_settings(request: HttpRequest, pk: int) -> HttpResponse:
    user, event = user_of(request), own_event(request, pk)
    can_manage = access.can_manage(user, event)
    initial = events.describe(event) | {"revision": event.revision}
    form = EventEditForm(posted(request), initial=initial, can_share=can_manage)
    if saved(form, partial(events.update_event, user=user, event=event)):
        messages.success(request, "Saved.")
        return go_to("change", event)
    context = {"form": form, "conflict": after_conflict(form, initial, event.revision)}
    return show(request, "settings", "Settings", event, can_manage=can_manage, **context)


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    event = events.copy_event(user=user_of(request), event=own_event(request, pk))
    messages.success(request, "This copy is yours, with links of its own. Set its name and time.")
    return go_to("settings", event)


def history(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    page = page_of(request, audit.history_of(event))
    entries = [(entry, changes_in(entry)) for entry in page]
    return show(request, "history", "History", event, page=page, entries=entries)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    access.require_manager(user_of(request), event)
    if request.method != "POST":
        return show(request, "delete", f"Delete “{event}”?", event)
    events.delete_event(user=user_of(request), event=event)
    messages.success(request, f"Deleted “{event}”.")
    return redirect("admin:events_event_changelist")


def signs(request: HttpRequest, pk: int) -> HttpResponse:
    """Guests read these, so unlike the rest of the admin they come in their language."""
    event = own_event(request, pk)
    sheets = [(t, Invitation.to(request, event, t)) for t in (None, *event.tables.all())]
    wanted = request.GET.get("language", "")
    with translation.override(wanted if wanted in dict(settings.LANGUAGES) else "en"):
        context = {"event": event, "sheets": sheets, "wifi_qr": wifi_qr(event)}
        return render(request, "admin/events/signs.html", context)


def wifi(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    initial = {"name": event.wifi_name, "password": event.wifi_password}
    form = WifiForm(posted(request), initial=initial)
    form.fields["name"].required = False
    form.fields["name"].help_text = "Leave it empty to show no Wi-Fi code."
    # Unlike other fields, a password field is not kept in the browser as a draft.
    form.fields["password"].widget = PasswordInput(
        {"autocomplete": "new-password"}, render_value=True
    )
    if saved(form, partial(events.set_wifi, user=user_of(request), event=event)):
        messages.success(request, "Saved. The event’s TV follows by itself. Print the signs again.")
        return go_to("change", event)
    return show(request, "form", "Wi-Fi code for signs and the TV", event, form=form, verb="Save")
