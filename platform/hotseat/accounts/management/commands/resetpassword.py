from typing import Any

from hotseat.accounts.management.base import AccountCommand


class Command(AccountCommand):
    help = "Print a one-time link that sets a new password for an account."

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.print_password_link(self.find_account(name))
