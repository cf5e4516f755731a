from django.core.management import BaseCommand, CommandError, CommandParser

from hotseat.accounts.links import set_password_path
from hotseat.accounts.models import User
from hotseat.http.addresses import last_served_url


class AccountCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the account's user name")

    def find_account(self, name: str) -> User:
        accounts = User.objects.filter(is_active=True)
        if name.isprintable() and (user := accounts.filter(username=name).first()):
            return user
        raise CommandError(
            f"There is no active account named {name!r}. `hotseat adduser` adds one."
        )

    def print_password_link(self, user: User) -> None:
        self.stdout.write(f"This link sets the password of {user}. It works once, within 3 days:")
        self.stdout.write(last_served_url() + set_password_path(user))
