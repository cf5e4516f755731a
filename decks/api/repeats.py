"""A request whose answer was lost, and which is sent again, makes nothing a second time."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from decks.models import RequestReceipt
from decks.roles import caller_of

ModelT = TypeVar("ModelT", bound=Model)
KEPT_FOR = timedelta(days=1)


def once(request: HttpRequest, own: QuerySet[ModelT], make: Callable[[], ModelT]) -> ModelT:
    """A repeat gets what the first request made, if that is still among the caller's `own`.

    `make` runs in a transaction, so it must be quick, and must not change a room.
    """
    if not (digest := caller_of(request).receipt()):
        return make()
    RequestReceipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    with transaction.atomic():
        # A repeat that comes too soon waits here until the first has committed.
        receipt, is_first = RequestReceipt.objects.get_or_create(digest=digest)
        if not is_first:
            return get_object_or_404(own, pk=receipt.made)
        made = make()
        RequestReceipt.objects.filter(pk=digest).update(made=made.pk)
    return made
