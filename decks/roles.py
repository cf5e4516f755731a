"""What an account is for, and who is calling the API."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from django.db import models
from django.http import HttpRequest

from games.refusals import Unauthenticated

if TYPE_CHECKING:
    from django.contrib.auth.models import _User

    # AUTH_USER_MODEL, which must have `is_admin`, `can_organise` and `can_moderate`.
    User: TypeAlias = _User
else:
    User = Any


class Role(models.TextChoices):
    ORGANISER = "organiser"
    MODERATOR = "moderator"
    ADMIN = "admin"


@dataclass(frozen=True)
class Caller:
    account: User | None = None
    # The caller holds a seat in some room, and has confirmed being 18 or older there.
    adult_guest: bool = False
    # Gives the same digest for each repeat of an account's request, or none if it has no key.
    receipt: Callable[[], str] = field(default=str, compare=False)

    def require_account(self) -> User:
        if self.account is None:
            raise Unauthenticated("unauthenticated", "This needs an account's token.")
        return self.account


def caller_of(request: HttpRequest) -> Caller:
    caller: Caller = request.auth  # type: ignore[attr-defined]
    return caller
