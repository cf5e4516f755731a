from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from decks.roles import Role
from hotseat.accounts.forms import NewAccountForm
from hotseat.accounts.management.base import AccountCommand


class Command(AccountCommand):
    help = "Create an account, and print a one-time link to set its password."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--role", choices=Role.values, default=Role.ORGANISER.value)
        parser.add_argument("--email", default="", help="where password resets are sent")

    def handle(self, *args: Any, name: str, role: str, email: str, **options: Any) -> None:
        form = NewAccountForm({"username": name, "role": role, "email": email})
        if not form.is_valid():
            raise CommandError(" ".join(ValidationError(form.errors.as_data()).messages))
        self.print_password_link(form.save())
