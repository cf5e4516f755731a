"""The API's lists: `items` and `count`, paged by `limit` and `offset`."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from pydantic import BaseModel, Field

T = TypeVar("T")


class Listing(BaseModel, Generic[T]):
    items: list[T]
    count: int


class Paging(BaseModel):
    limit: int = Field(default=100, ge=1, le=1000)
    offset: int = Field(default=0, ge=0, le=2**31)

    def cut(self, items: Sequence[T] | QuerySet[Any]) -> list[T]:
        return list(items[self.offset : self.offset + self.limit])

    def listing(self, items: Sequence[Any] | QuerySet[Any]) -> dict[str, Any]:
        count = items.count() if isinstance(items, QuerySet) else len(items)
        return {"items": self.cut(items), "count": count}
