"""PostgreSQL compresses a row of more than 2 KB, and a room's row is written at every move."""

from typing import Any

from django.db import migrations


def keep_rows_whole(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE rooms_room SET (toast_tuple_target = 8160)")


class Migration(migrations.Migration):
    dependencies = [("rooms", "0003_room_lists")]
    operations = [migrations.RunPython(keep_rows_whole, migrations.RunPython.noop)]
