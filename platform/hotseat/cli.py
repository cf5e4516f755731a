"""The `hotseat` command, which is also `manage.py`."""

import atexit
import gc
import os
import sys

# These must see the database as it is, or do without one. All others get it up to date.
LEAVE_THE_DATABASE = {
    *("help", "version", "check", "diffsettings", "findstatic", "export_openapi_schema"),
    *("migrate", "makemigrations", "showmigrations", "sqlmigrate", "squashmigrations", "dbshell"),
    *("makemessages", "compilemessages", "serve", "backup", "restore", "duel"),
}
LOOKING_ONLY = {"-h", "--help", "--plan", "--check"}
HELP = """Usage: hotseat COMMAND [OPTIONS]

  serve          Run the site. With --lan, phones on your network can join.
  adduser        Add an organiser, a moderator or an admin.
  resetpassword  Print a link that sets an account's password.
  token          Print a new API token for an account.
  deck           Check, import or export a deck file.
  backup         Write the whole site to one file.
  restore        Bring a backup back.

`hotseat COMMAND --help` lists a command's options, and `hotseat --version` prints the version.
`hotseat help --commands` lists every command, with Django's own."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hotseat.settings")
    # Collecting all that Django has loaded, just before the end, took a third of a command's time.
    atexit.register(gc.freeze)
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        from importlib.metadata import version

        print("Hotseat", version("hotseat"))
        return
    if arguments[:1] == ["runserver"]:
        # Django's own development server has no sockets.
        ports = [word.rpartition(":")[2] for word in arguments[1:] if not word.startswith("-")]
        arguments = ["serve", *(f"--port={port}" for port in ports)]
    if arguments[:1] == ["serve"] and "--lan" in arguments:
        # Through the environment, so that the settings and every worker see it.
        os.environ["HOTSEAT_BIND"] = "0.0.0.0"
    if arguments in ([], ["-h"], ["--help"], ["help"]):
        print(HELP)
        return
    _run(arguments)


def _run(arguments: list[str]) -> None:
    import django
    from django.core.management import CommandError, execute_from_command_line, get_commands
    from django.db import DatabaseError, OperationalError

    from hotseat.environment import BadSetting

    try:
        django.setup()
        if _needs_database(arguments) and arguments[0] in get_commands():
            from hotseat.ops.database import bring_up_to_date

            bring_up_to_date()
        elif arguments[:1] == ["migrate"] and not LOOKING_ONLY & set(arguments):
            from hotseat.ops.database import prepare_to_migrate

            prepare_to_migrate(is_targeted=any(word[:1] != "-" for word in arguments[1:]))
        execute_from_command_line(["hotseat", *arguments])
    except (BadSetting, CommandError) as error:
        sys.exit(f"Hotseat cannot start. {error}")
    except DatabaseError as error:
        from hotseat.http import troubles
        from hotseat.ops.backups.safety import advice_for_damage

        if (
            "sqlite" in type(error.__cause__).__module__
            and troubles.cause_of(error) == troubles.DAMAGED_DATABASE
        ):
            sys.exit(advice_for_damage())
        if not isinstance(error, OperationalError):
            raise
        is_full = troubles.cause_of(error) == troubles.FULL_DISK
        advice = ". The disk is full, or refuses writes. Free some space, and try again."
        sys.exit(
            f"Hotseat cannot use its database (DATABASE_URL, HOTSEAT_DATA_DIR): {error}"
            + (advice if is_full else "")
        )


def _needs_database(arguments: list[str]) -> bool:
    if not arguments or {"-h", "--help"} & set(arguments) or arguments[:2] == ["deck", "check"]:
        return False
    return arguments[0] not in LEAVE_THE_DATABASE
