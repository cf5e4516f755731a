from importlib import import_module

from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "hotseat.challenges"

    def ready(self) -> None:
        import_module("hotseat.challenges.receivers")
