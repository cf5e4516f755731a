from importlib import import_module

from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "hotseat.rooms"

    def ready(self) -> None:
        import_module("hotseat.rooms.receivers")
