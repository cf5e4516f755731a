"""Every moderation write. The admin, its bulk actions and the API all come through here."""
