from django.db.models import Min
from django.http import HttpRequest, HttpResponse

from decks.admin.base import show, user_of
from decks.moderation import queue, statistics, triage
from decks.moderation.models import Submission


def overview(request: HttpRequest) -> HttpResponse:
    triage.catch_up()
    rows = queue.submissions_for(user_of(request))
    return show(
        request,
        "moderation/overview",
        "Moderation overview",
        opts=Submission._meta,
        days=statistics.PERIOD.days,
        ages=statistics.backlog_by_age(rows),
        decisions=statistics.decisions_by_reason(rows),
        overruled=statistics.overruled_checks(rows),
        **rows.filter(status=queue.PENDING).aggregate(oldest=Min("submitted_at")),
    )
