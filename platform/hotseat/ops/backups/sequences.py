"""The last id that each table gave out."""

from django.db import connection

from hotseat.ops.backups.archive import Table

POSTGRES_SEQUENCE = "pg_get_serial_sequence(quote_ident(%s), %s)"


def last_id(table: Table) -> int | None:
    if not (key := table._meta.auto_field):
        return None
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                f"SELECT pg_sequence_last_value({POSTGRES_SEQUENCE})", [name, key.column]
            )
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
        return cursor.fetchone()[0] or None


def continue_after(table: Table, last: int | None) -> None:
    if not (last and (key := table._meta.auto_field)):
        return
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"SELECT setval({POSTGRES_SEQUENCE}, %s)", [name, key.column, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
