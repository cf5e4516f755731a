"""The API's lists: `items` and `count`, paged by `limit` and `offset`."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja.pagination import LimitOffsetPagination
from pydantic import BaseModel, Field

T = TypeVar("T")
MAX_LIMIT = 1000


class Listing(BaseModel, Generic[T]):
    items: list[T]
    count: int


class Paging(BaseModel):
    limit: int = Field(default=100, ge=1, le=MAX_LIMIT)
    offset: int = Field(default=0, ge=0, le=2**31)


class Pagination(LimitOffsetPagination):
    """What `@paginate` uses. `each` turns one row into an item, and `page` all of a page's rows."""

    Input = Paging  # type: ignore[assignment]
    # Routes declare `Listing[...]` themselves, since Ninja would give the schemas other names.
    Output = None  # type: ignore[assignment]

    def __init__(
        self,
        each: Callable[[Any], object] = lambda row: row,
        page: Callable[[HttpRequest, list[Any]], list[Any]] = lambda request, rows: rows,
    ) -> None:
        super().__init__(max_limit=MAX_LIMIT)
        self.each, self.page = each, page

    def paginate_queryset(self, queryset: Any, *args: Any, **params: Any) -> dict[str, Any]:
        listing = super().paginate_queryset(queryset, *args, **params)
        items = self.page(params["request"], list(map(self.each, listing["items"])))
        return {"items": items, "count": listing["count"]}

    async def apaginate_queryset(self, *args: Any, **params: Any) -> dict[str, Any]:
        return await sync_to_async(self.paginate_queryset)(*args, **params)
