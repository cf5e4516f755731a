"""The topics that a new site starts with. Admins keep the list from then on."""

DEFAULT_TOPICS = (
    *("alcohol", "blindfold", "dancing", "fantasies", "food", "kissing", "massage"),
    *("performing", "roleplay", "romance", "secrets", "tickling", "touch", "undressing"),
)
