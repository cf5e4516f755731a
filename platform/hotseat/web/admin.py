"""One form for the site's name and pages."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path

from decks import access, audit
from decks.admin.base import posted, user_of
from hotseat.web.about import CACHE_KEY
from hotseat.web.models import SiteDetails


class SiteForm(forms.ModelForm[SiteDetails]):
    class Meta:
        model = SiteDetails
        fields = ["name", "contact", "privacy", "terms"]


@admin.register(SiteDetails)
class SiteDetailsAdmin(admin.ModelAdmin[SiteDetails]):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.edit), name="web_sitedetails_changelist")]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and access.is_admin(user_of(request))

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"change": self.has_module_permission(request)}

    def edit(self, request: HttpRequest) -> HttpResponse:
        if not self.has_module_permission(request):
            raise PermissionDenied
        details = SiteDetails.objects.first() or SiteDetails(
            pk=1, privacy=render_to_string("web/privacy.txt").strip()
        )
        form = SiteForm(posted(request), instance=details)
        if form.is_valid():
            with transaction.atomic():
                form.save()
                after = {"changed": form.changed_data}
                audit.record(
                    actor=user_of(request), action="site.edit", target=details, after=after
                )
            cache.delete(CACHE_KEY)
            messages.success(
                request, "Saved. Players find these pages at the foot of the first page."
            )
            return redirect(request.path)
        context: dict[str, Any] = {
            "form": form,
            "title": "Site name and legal pages",
            "opts": self.opts,
        }
        return render(
            request, "admin/site_details.html", admin.site.each_context(request) | context
        )
