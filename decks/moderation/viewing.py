"""Which cards colleagues have open, so that two people do not read the same one."""

from datetime import timedelta

from django.utils import timezone

from decks.moderation.models import Submission, Viewing
from decks.roles import User

LASTS = timedelta(minutes=5)


def note(user: User, submission: Submission) -> None:
    now = {"submission": submission, "opened_at": timezone.now()}
    Viewing.objects.update_or_create(user=user, defaults=now)


def leave(user: User) -> None:
    Viewing.objects.filter(user=user).delete()


def by_colleagues(user: User) -> dict[int, str]:
    """By submission, the name of somebody else who has it open."""
    recent = Viewing.objects.filter(opened_at__gte=timezone.now() - LASTS).exclude(user=user)
    return dict(recent.values_list("submission", "user__username"))
