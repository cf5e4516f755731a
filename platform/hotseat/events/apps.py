from importlib import import_module

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "hotseat.events"

    def ready(self) -> None:
        import_module("hotseat.events.receivers")
