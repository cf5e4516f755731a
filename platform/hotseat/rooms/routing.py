from typing import Any

from django.urls import re_path

from hotseat.rooms.consumer import RoomConsumer


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_routes: dict[str, Any] = {r"^ws/rooms/(?P<code>[^/]+)/?$": RoomConsumer.as_asgi(), "": _refuse}
socket_routes: list[Any] = [re_path(pattern, app) for pattern, app in _routes.items()]
