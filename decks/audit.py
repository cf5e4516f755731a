"""The log of who changed what. Call `record` inside the transaction of the write."""

from django.db.models import Model, QuerySet

from decks.access import Viewer, account_of
from decks.models import AuditEntry


def name_of(actor: Viewer) -> str:
    if account := account_of(actor):
        return account.username
    return "(guest)" if actor is None else "(system)"


def record(
    *,
    actor: Viewer,
    action: str,
    target: Model,
    before: object = None,
    after: object = None,
    reason: str = "",
) -> AuditEntry:
    account = account_of(actor)
    return AuditEntry.objects.create(
        actor_id=account.pk if account else None,
        actor_name=name_of(actor),
        action=action,
        target_type=target._meta.label_lower,
        target_id=str(target.pk),
        target_label=str(target)[:200],
        before=before,
        after=after,
        reason=reason,
    )


def history_of(target: Model) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(target_type=target._meta.label_lower, target_id=str(target.pk))
