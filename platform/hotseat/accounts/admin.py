"""Admins manage accounts. Everybody manages their own API tokens."""

from typing import Any, cast

from axes.utils import reset as lift_lockout
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hotseat.accounts.forms import AccountForm, NewAccountForm
from hotseat.accounts.links import set_password_path
from hotseat.accounts.models import ApiToken, User
from hotseat.accounts.tokens import save_with_new_secret
from hotseat.http.addresses import join_base_url

# Rights come from the role alone.
admin.site.unregister(Group)


def _show_once(
    page: admin.ModelAdmin[Any], request: HttpRequest, secrets: list[tuple[Any, str]], **words: str
) -> HttpResponse:
    context = page.admin_site.each_context(request) | {"opts": page.opts, "secrets": secrets}
    return render(request, "accounts/secret_shown_once.html", context | words)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["username", "role", "email", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "email"]
    ordering = ["username"]
    actions = ["make_password_links", "unlock"]

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **options: Any
    ) -> Any:
        options["form"] = AccountForm if obj else NewAccountForm
        return super().get_form(request, obj, change, **options)

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        return ["username", "email", "role", *(["is_active", "last_login"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Nobody can demote or switch off themselves, so an admin always remains.
        return ["last_login", *(["role", "is_active"] if obj == request.user else [])]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Decks and the audit log name their authors, so an account is switched off instead.
        return False

    def response_add(self, request: HttpRequest, obj: User, *args: Any, **kwargs: Any) -> Any:
        if "_popup" in request.POST:
            return super().response_add(request, obj, *args, **kwargs)
        return self.make_password_links(request, User.objects.filter(pk=obj.pk))

    @admin.action(description="Make links that set a new password", permissions=["change"])
    def make_password_links(
        self, request: HttpRequest, users: QuerySet[User]
    ) -> HttpResponse | None:
        for user in users.filter(is_active=False):
            self.message_user(
                request, f"{user} is switched off, so gets no link.", messages.WARNING
            )
        if not (users := users.filter(is_active=True)):
            return None
        links = [(user, join_base_url(request) + set_password_path(user)) for user in users]
        advice = "Send each link to its owner, privately. It works once, within 3 days."
        return _show_once(self, request, links, title="Password links", advice=advice)

    @admin.action(description="Unlock after wrong passwords", permissions=["change"])
    def unlock(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            lift_lockout(username=user.username)
        self.message_user(request, "They can log in again.")


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    list_display = ["__str__", "user", "created_at"]
    list_select_related = ["user"]
    fields = ["label"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ApiToken]:
        user = cast(User, request.user)
        return ApiToken.objects.all() if user.is_admin else user.api_tokens.all()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def has_view_permission(self, request: HttpRequest, obj: ApiToken | None = None) -> bool:
        return request.user.is_active

    has_delete_permission = has_view_permission

    def has_change_permission(self, request: HttpRequest, obj: ApiToken | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: ApiToken, form: Any, change: bool) -> None:
        obj.user = cast(User, request.user)
        save_with_new_secret(obj)

    def response_add(self, request: HttpRequest, obj: ApiToken, *args: Any, **kwargs: Any) -> Any:
        advice = "Copy it now: it is not stored. Send it as “Authorization: Bearer TOKEN”."
        return _show_once(self, request, [(obj, obj.secret)], title="Your new token", advice=advice)
