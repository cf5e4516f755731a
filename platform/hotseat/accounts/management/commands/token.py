from typing import Any

from django.core.management import CommandParser

from hotseat.accounts.management.base import AccountCommand
from hotseat.accounts.tokens import issue_token


class Command(AccountCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--label", default="", help="what the token is for")

    def handle(self, *args: Any, name: str, label: str, **options: Any) -> None:
        token = issue_token(user=self.find_account(name), label=label[:80])
        self.stdout.write(token)
