from decks.models.audit import AuditEntry
from decks.models.decks import Deck, Takedown, Topic, Version
from decks.models.drafts import DraftCard, DraftSet
from decks.models.presets import Preset
from decks.models.receipts import FormReceipt, RequestReceipt

__all__ = [
    "AuditEntry",
    "Deck",
    "DraftCard",
    "DraftSet",
    "FormReceipt",
    "Preset",
    "RequestReceipt",
    "Takedown",
    "Topic",
    "Version",
]
