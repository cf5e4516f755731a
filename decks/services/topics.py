"""The list of topics that players can avoid."""

from django.db import transaction

from decks import access, audit
from decks.access import Actor
from decks.models import Topic
from decks.validation import check_model


@transaction.atomic
def save_topic(*, user: Actor, topic: Topic) -> None:
    access.require_admin(user)
    check_model(topic)
    before = Topic.objects.filter(pk=topic.pk).values("slug", "name").first()
    topic.save()
    after = {"slug": topic.slug, "name": topic.name}
    audit.record(actor=user, action="topic.save", target=topic, before=before, after=after)


@transaction.atomic
def delete_topic(*, user: Actor, topic: Topic) -> None:
    """Cards keep the tag, so adding the topic again undoes this."""
    access.require_admin(user)
    audit.record(actor=user, action="topic.delete", target=topic, before={"slug": topic.slug})
    topic.delete()
