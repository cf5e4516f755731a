from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.utils import timezone

from hotseat.ops.backups import safety
from hotseat.rooms.service import scrub_soon, signals


@receiver(signals.purge_due)
def forget_old_logins(**signal: object) -> None:
    now = timezone.now()
    sessions, _ = Session.objects.filter(expire_date__lt=now).delete()
    failures, _ = AccessAttempt.objects.filter(
        attempt_time__lt=now - settings.AXES_COOLOFF_TIME
    ).delete()
    if sessions or failures:
        scrub_soon()


@receiver(signals.purge_due)
def delete_old_backups(idle_since: float, **signal: object) -> None:
    safety.delete_backups(idle_since)
