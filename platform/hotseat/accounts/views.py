"""The pages behind one-time links, and the request for a new password."""

from typing import Any
from urllib.parse import urlsplit

import segno
from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from hotseat.accounts.forms import FirstAdminForm, ForgottenPasswordForm
from hotseat.accounts.links import has_admin, opens_first_admin
from hotseat.accounts.models import User
from hotseat.http.addresses import is_this_machine, join_base_url

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


@never_cache
@sensitive_post_parameters()
def first_admin(request: HttpRequest, secret: str) -> HttpResponse:
    context = admin.site.each_context(request)
    if not opens_first_admin(secret):
        return render(request, "accounts/spent_link.html", context, status=404)
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        address = join_base_url(request)
        context |= {"form": form, "address": address}
        if not is_this_machine(urlsplit(address).hostname or ""):
            context["qr"] = segno.make_qr(address).svg_data_uri(scale=6, light="#fff")
        return render(request, "accounts/first_admin.html", context)
    if not _save_if_first(form.save(commit=False)):
        return render(request, "accounts/spent_link.html", context, status=404)
    login(request, form.instance, PASSWORD_BACKEND)
    return redirect("admin:index")


@transaction.atomic
def _save_if_first(user: User) -> bool:
    # There is no admin's row to lock yet, so two who race lock the model's own.
    ContentType.objects.select_for_update().get(app_label="accounts", model="user")
    if has_admin():
        return False
    user.save()
    return True


class SetPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("admin:index")

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and user.is_active else None

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        context = admin.site.each_context(self.request) | context
        if not self.validlink:
            return render(self.request, "accounts/spent_link.html", context, status=404)
        return super().render_to_response(context, **options)

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(username=form.user.username)
        return super().form_valid(form)


class ForgottenPassword(auth_views.PasswordResetView):
    form_class = ForgottenPasswordForm
    template_name = "accounts/forgotten_password.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        site = admin.site.each_context(self.request)
        return site | super().get_context_data(**context, sends_email=settings.SENDS_EMAIL)

    def form_valid(self, form: Any) -> HttpResponse:
        if settings.SENDS_EMAIL:
            site = urlsplit(join_base_url(self.request))
            form.save(
                domain_override=site.netloc,
                use_https=site.scheme == "https",
                email_template_name=self.email_template_name,
                subject_template_name=self.subject_template_name,
            )
        return self.render_to_response(self.get_context_data(sent=True))
