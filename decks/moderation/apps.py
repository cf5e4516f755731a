from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "decks.moderation"

    def ready(self) -> None:
        from decks.card_checks import checks
        from decks.moderation.checks import site

        checks.adviser = site.adviser
