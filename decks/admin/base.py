"""What our admin pages share. They keep Django's lists, and write only through the services."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from decks.admin.repeats import once
from decks.roles import User
from decks.validation import Invalid
from games.refusals import Forbidden, NotFound, Refusal

ModelT = TypeVar("ModelT", bound=Model)
View = Callable[..., HttpResponse]
PAGE_SIZE = 50


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def viewer_of(request: HttpRequest) -> User | None:
    """The login page asks about permissions too."""
    return user_of(request) if request.user.is_authenticated else None


def show(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return render(request, f"admin/decks/{template}.html", context)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def is_key(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 19


def draft_seen(request: HttpRequest) -> int:
    """The draft's revision on the page that was posted. Without one, a number that none has."""
    sent = request.POST.get("draft_revision", "")
    return int(sent) if is_key(sent) else -1


def page_of(request: HttpRequest, items: Sequence[Any] | QuerySet[Any]) -> "Page[Any]":
    return Paginator(items, PAGE_SIZE).get_page(request.GET.get("page"))


def add_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    """Put each problem on its field, where the form has it."""
    problems = refusal.problems if isinstance(refusal, Invalid) else {"": str(refusal)}
    for name, problem in problems.items():
        form.add_error(name if name in form.fields else None, problem)


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        add_refusal(form, refusal)


class LongText(forms.CharField):
    """Browsers send every line break as two characters."""

    widget = forms.Textarea(attrs={"rows": 2, "dir": "auto"})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ChoiceFilter(admin.SimpleListFilter):
    """Filters by `narrow`, and only ever by a value that it offered."""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (value := self.value()) is None:
            return queryset
        offered = any(str(key) == value for key, _ in self.lookup_choices)
        return self.narrow(request, queryset, value) if offered else queryset.none()

    def has_output(self) -> bool:
        # Django drops a filter without choices, and with it the narrowing.
        return super().has_output() or self.value() is not None

    def narrow(self, request: HttpRequest, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(**{str(self.parameter_name): value})


def fixed_filter(label: str, parameter: str, choices: dict[Any, str]) -> type[ChoiceFilter]:
    class FixedFilter(ChoiceFilter):
        title, parameter_name = label, parameter

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
            return list(choices.items())

    return FixedFilter


class ServiceAdmin(admin.ModelAdmin[ModelT]):
    """Django's list, with pages of our own in place of its add, change and delete views."""

    show_facets = admin.ShowFacets.NEVER
    list_per_page = PAGE_SIZE

    def pages(self) -> Iterable[tuple[str, str, View]]:
        """Each page's route, name and view."""
        return ()

    def get_urls(self) -> list[URLPattern]:
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        pages: list[tuple[str, str, View]] = [("", "changelist", self.changelist_view)]
        return [
            path(
                route,
                self.admin_site.admin_view(
                    self._refusing(once(view, name, f"admin:{prefix}_changelist"))
                ),
                name=f"{prefix}_{name}",
            )
            for route, name, view in [*pages, *self.pages()]
        ]

    def _refusing(self, view: View) -> View:
        @wraps(view)
        def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
            try:
                return view(request, **arguments)
            except NotFound as refusal:
                raise Http404(str(refusal)) from None
            except Forbidden as refusal:
                raise PermissionDenied(str(refusal)) from None
            except Refusal as refusal:
                messages.error(request, str(refusal))
                return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

        return answer

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title} | (extra_context or {}))

    def response_action(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> Any:
        if not all(map(is_key, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("The selection is not a list of rows.")
        return super().response_action(request, queryset)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ModelT | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ModelT | None = None) -> bool:
        """This turns off Django's own bulk deletion, which knows nothing of the services."""
        return False
