"""A preset's history, and its way in and out as a file."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header

from decks import access, audit
from decks.admin.base import is_key, page_of, refusals_on, show, user_of
from decks.admin.owned import changes_in, trail
from decks.admin.presets.changes import stored_changes
from decks.differences import FieldChange
from decks.models import AuditEntry, Preset
from decks.services import preset_files, presets
from games.refusals import Refusal


def visible(request: HttpRequest, pk: int) -> Preset:
    return get_object_or_404(access.visible_presets(user_of(request)), pk=pk)


def history(request: HttpRequest, pk: int) -> HttpResponse:
    preset = visible(request, pk)
    access.require_editor(user_of(request), preset)
    if request.method == "POST":
        return _restore(request, preset)
    page, edits = page_of(request, audit.history_of(preset)), presets.edits_of(preset)
    earlier = set(edits.values_list("pk", flat=True)[1:])
    context = {"entries": [(entry, _changes(preset, entry)) for entry in page], "earlier": earlier}
    return show(request, "presets/history", "History", page=page, **context, **trail(preset))


def _changes(preset: Preset, entry: AuditEntry) -> list[FieldChange]:
    before, after = ((side or {}).get("rules", {}) for side in (entry.before, entry.after))
    others = [change for change in changes_in(entry) if change.label != "rules"]
    return others + stored_changes(preset.game, before, after)


def _restore(request: HttpRequest, preset: Preset) -> HttpResponse:
    sent = (request.POST.get(name, "") for name in ("entry", "revision"))
    entry, revision = (int(text) if is_key(text) else 0 for text in sent)
    try:
        presets.restore_preset(user=user_of(request), preset=preset, revision=revision, entry=entry)
        messages.success(request, "Restored. What it replaced stays in this history.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("admin:decks_preset_history", preset.pk)


def export(request: HttpRequest, pk: int) -> HttpResponse:
    preset = visible(request, pk)
    name = content_disposition_header(True, f"{preset.slug}.{preset.game}.json")
    headers = {"Content-Disposition": name or "", "Cache-Control": "private, no-store"}
    return HttpResponse(preset_files.write(preset), "application/json", headers=headers)


class FileForm(forms.Form):
    file = forms.FileField(
        help_text="A file that was exported from a preset, here or on another server.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )


def import_file(request: HttpRequest) -> HttpResponse:
    access.require_organiser(user_of(request))
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        data = form.cleaned_data["file"].read(preset_files.MAX_BYTES + 1)
        with refusals_on(form):
            preset = preset_files.import_preset(user=user_of(request), data=data)
            messages.success(request, f"Imported “{preset}”. It is yours, and private.")
            return redirect("admin:decks_preset_change", preset.pk)
    return show(request, "presets/import", "Import house rules", form=form, opts=Preset._meta)
