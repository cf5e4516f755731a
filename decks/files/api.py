"""Import and export over HTTP."""

from ninja import Router

router = Router(tags=["deck files"])
