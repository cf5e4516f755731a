from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial")]

    operations = [
        # Naming the table first keeps the rename from touching it.
        migrations.AlterModelTable("Errand", "moderation_errand"),
        migrations.RenameModel("Errand", "OutboxEntry"),
        migrations.AlterModelOptions(
            "Block", {"ordering": ["-id"], "verbose_name": "blocked guest"}
        ),
    ]
