from typing import Any, NoReturn, TypeVar

from django.conf import settings
from django.db import models

ModelT = TypeVar("ModelT", bound=models.Model)


class Owned(models.Model):
    """Content with an owner and co-editors. What ships with Hotseat has no owner."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    editors = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="+", verbose_name="co-editors"
    )
    # An edit names the revision that it was made on, so that none overwrites another unseen.
    revision = models.PositiveIntegerField(default=1, editable=False)
    updated_at = models.DateTimeField("last changed", auto_now=True)

    class Meta:
        abstract = True


class Immutable(Exception):
    """Code tried to rewrite history."""


class WriteOnceQuerySet(models.QuerySet[ModelT]):
    def update(self, **values: Any) -> NoReturn:
        raise Immutable(self.model.__name__)

    def delete(self) -> NoReturn:
        raise Immutable(self.model.__name__)


class WriteOnce(models.Model):
    objects = WriteOnceQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise Immutable(type(self).__name__)
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Immutable(type(self).__name__)
