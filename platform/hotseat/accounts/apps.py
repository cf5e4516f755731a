from django.apps import AppConfig

from hotseat.rooms.signals import purge_due


class AccountsConfig(AppConfig):
    name = "hotseat.accounts"

    def ready(self) -> None:
        from hotseat.accounts.purging import forget_old_logins

        purge_due.connect(forget_old_logins)
