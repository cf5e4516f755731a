"""The list of topics that players can avoid."""

from django.db import transaction

from decks import access, audit
from decks.access import Actor
from decks.languages import code_problem
from decks.models import Topic
from decks.validation import Invalid, check_model, text_problem

MAX_NAME = 60


@transaction.atomic
def save_topic(*, user: Actor, topic: Topic) -> None:
    access.require_admin(user)
    check_model(topic)
    for code, name in topic.translations.items():
        if problem := code_problem(code) or text_problem(name, MAX_NAME):
            raise Invalid({"translations": problem})
    before = Topic.objects.filter(pk=topic.pk).values("slug", "name", "translations").first()
    topic.save()
    after = {"slug": topic.slug, "name": topic.name, "translations": topic.translations}
    audit.record(actor=user, action="topic.save", target=topic, before=before, after=after)


@transaction.atomic
def delete_topic(*, user: Actor, topic: Topic) -> None:
    """Cards keep the tag, so adding the topic again undoes this."""
    access.require_admin(user)
    audit.record(actor=user, action="topic.delete", target=topic, before={"slug": topic.slug})
    topic.delete()
