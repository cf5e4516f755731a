from hotseat.events.admin.events import EventAdmin
from hotseat.events.admin.totals import CardTotalAdmin

__all__ = ["CardTotalAdmin", "EventAdmin"]
