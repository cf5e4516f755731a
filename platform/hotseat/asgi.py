import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hotseat.settings")
_django = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from hotseat.events.consumer import socket_routes as event_routes  # noqa: E402
from hotseat.http.admission import with_admission  # noqa: E402
from hotseat.http.static import with_static_files  # noqa: E402
from hotseat.rooms.routing import socket_routes  # noqa: E402
from hotseat.rooms.runtime.upkeep import ensure_serving  # noqa: E402

_router = ProtocolTypeRouter(
    {
        "http": with_static_files(with_admission(_django)),
        "websocket": URLRouter([*event_routes, *socket_routes]),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne has no lifespan events.
    await ensure_serving()
    await _router(scope, receive, send)
