"""Every admin URL and API route, as four people, against the table in permissions.txt."""

import re
import time
from copy import deepcopy
from http.cookies import SimpleCookie
from itertools import count
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone
from msgspec.structs import replace

from decks import starter
from decks.models import Topic
from decks.moderation.models import Block, Case, FlaggedWord, Submission
from decks.services.presets import create_preset
from hotseat.accounts.models import ApiToken
from hotseat.accounts.tokens import issue_token
from hotseat.api.root import api
from hotseat.events.models import Guest
from hotseat.events.services import programme
from hotseat.events.services.events import create_event
from hotseat.events.services.tables import add_table
from hotseat.rooms.runtime import rows, store
from hotseat.rooms.service import change as change_room
from tests.decks.moderation.site import logged_in, publish_deck, start_with
from tests.rooms.client import answer

API = "api/v1/"
PLACEHOLDER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>|\{(\w+)\}")
# One body for every route. Each takes the fields that it requires.
FIELDS = {
    **dict.fromkeys(("name", "title", "text", "id", "secret"), "Cy"),
    **dict.fromkeys(("revision", "points", "stars"), 1),
    "seat": 0,
    **dict.fromkeys(("locked", "approve", "hide_text"), False),
    "adult": True,
    "game": "spicy",
    "players": 2,
    "strength": "strong",
    "game_number": 1,
    "action": {},
    **{name: [] for name in ("cards", "marks")},
    "control": "resume",
    "status": "here",
    "starts_at": "2030-01-01T20:00:00Z",
}
WORLDS = count()
ADMIN_FORM = {"control": "resume", "remove": ""}
# These come only after the caller's rights were checked.
PAST_THE_DOOR = {"no_story"} | {
    f"unknown_{kind}" for kind in ("ban", "watcher", "claim", "screen", "card", "round")
}


def plain(route):
    named = PLACEHOLDER.sub(lambda match: f"{{{match[match.lastindex]}}}", route)
    return re.sub(r"[$^]", "", named)


def url_conf(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from url_conf(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield plain(prefix + str(pattern.pattern))


def api_bodies():
    """For each `METHOD /path`, the names in its JSON body."""
    schema, bodies = api.get_openapi_schema(), {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            named = re.search(r"schemas/(\w+)", str(operation.get("requestBody")))
            shape = schema["components"]["schemas"][named[1]] if named else {}
            adult = {"adult"} & shape.get("properties", {}).keys()
            bodies[f"{method.upper()} {path[len(API) :]}"] = [*shape.get("required", []), *adult]
    return bodies


def every_route():
    routes, operations = set(url_conf(get_resolver().url_patterns)), set(api_bodies())
    described = {operation.partition(" /")[2] for operation in operations}
    others = {route.removeprefix(API) for route in routes if route.startswith(API)} - described
    pages = {f"/{route}" for route in routes if route.startswith("admin/")}
    return pages | operations | {f"GET /{route}" for route in others if route}


def read_table():
    lines = Path(__file__).with_name("permissions.txt").read_text().splitlines()
    rows = (line.split(maxsplit=1) for line in lines if line and not line.startswith("#"))
    return {route: who for who, route in rows}


class World:
    """One organiser's things. Each has “Private” in its name, so that a leak shows."""

    def __init__(self, owner):
        # A takedown follows a card's text into its owner's later decks.
        texts = [f"Private {word} {next(WORLDS)}" for word in ("one", "two")]
        self.deck = deck = publish_deck(owner, *texts, title="Private deck")
        self.preset = create_preset(user=owner, game="spicify", name="Private rules", rules={})
        self.event = event = create_event(user=owner, name="Private do", starts_at=timezone.now())
        self.table = add_table(user=owner, event=event, game="spicy", name="Private table")
        self.host, self.player, *_ = start_with(deck, 4)
        change_room(self.host.code, lambda room, now: replace(room, event=event.code))
        answer(self.host.report(self.host.draw()), 204)
        issue_token(user=owner, label="Private token")
        self.things = {
            "deck": deck,
            "preset": self.preset,
            "event": event,
            "table": self.table,
            "programme": programme.add(user=owner, event=event, title="Private round"),
            "guest": Guest.objects.create(event=event, name="Private guest", active_at=time.time()),
            "user": owner,
            "draftcard": deck.cards.first(),
            "apitoken": ApiToken.objects.filter(user=owner).last(),
            "topic": Topic.objects.first(),
            "flaggedword": FlaggedWord.objects.create(word=event.code),
            "submission": Submission.objects.get(pk=self.host.write("Private dare")["id"]),
            "case": Case.objects.get(deck=deck),
            "block": Block.objects.create(guest=event.code, note="Private note"),
        }
        self.set = deck.sets.get()

    def is_intact(self):
        things = (*self.things.values(), self.set)
        exist = all(type(thing).objects.filter(pk=thing.pk).exists() for thing in things)
        (room,) = rows.read_many([self.host.code])
        return exist and not any(member.has_left for member in room.members[:4])

    def fill(self, route):
        words = re.findall(r"[a-z]+", route.partition("{pk}")[0].partition("{id}")[0])
        kind = next((w for w in (w.removesuffix("s") for w in words[::-1]) if w in self.things), "")
        pk = self.things[kind].pk if kind else 999
        values = {
            **dict.fromkeys(("pk", "id", "object_id"), pk),
            "code": self.event.code if "events" in words else self.host.code,
            "slug": self.preset.slug if "presets" in words else self.deck.slug,
            "card_id": self.things["draftcard"].card_id,
            "set_pk": self.set.pk,
            "table_id": self.table.pk,
            "guest_id": self.things["guest"].pk,
            "planned_id": self.things["programme"].pk,
            "content_type_id": ContentType.objects.get_for_model(self.deck).pk,
            "game": "spicify",
            "app_label": "moderation",
            "url": "decks/deck",
            "language": "en",
            "subject": "danger",
            "number": 1,
            "seat": 3,
        }
        return route.format(**values)


class Walk:
    def __init__(self, owner, accounts):
        self.owner, self.accounts, self.bodies = owner, accounts, api_bodies()
        self.world = World(owner)
        self.sessions = {who: logged_in(account).cookies for who, account in accounts.items()}
        self.browser = Client()

    def client(self, who, route):
        if who == "P" or (who == "A" and " /rooms/{code}" in route):
            return (self.world.player if who == "P" else self.world.host).client
        if who != "S" and "logout" in route:
            return logged_in(self.accounts[who])
        self.browser.cookies = deepcopy(self.sessions.get(who, SimpleCookie()))
        return self.browser

    def responses(self, who, route):
        client = self.client(who, route)
        if route.startswith("/admin/"):
            url = self.world.fill(route)
            # Django's own pages answer another's object with a redirect and a message.
            follow = "{object_id}" in route or "{url}" in route
            return [client.get(url, follow=follow), client.post(url, ADMIN_FORM, follow=follow)]
        method, path = route.split()
        ruling = {"decision": "take_down" if "/cases/" in path else "changes"}
        fields = FIELDS | ruling | {"table": self.world.table.pk}
        body = {name: fields[name] for name in self.bodies.get(route, ())}
        url = f"/{API[:-1]}{self.world.fill(path)}?revision=1"
        if method == "GET":
            return [client.get(url)]
        return [getattr(client, method.lower())(url, body, content_type="application/json")]

    def gets_in(self, who, route):
        responses = self.responses(who, route)
        assert all(response.status_code < 500 for response in responses), (who, route)
        shown = {word for r in responses for word in re.findall(rb"Private \w+", r.getvalue())}
        assert who == "A" or shown <= may_read(who, route), (who, route, shown)
        is_in = any(is_let_in(response, route) for response in responses)
        if is_in and not route.startswith("GET") and not self.world.is_intact():
            self.world = World(self.owner)
        return is_in


def may_read(who, route):
    on_cards = {b"Private one", b"Private two"}
    if who == "M" and re.search("moderation|submissions|cases|blocks", route):
        # The walk's admin has offered the deck and the preset for review.
        return on_cards | {b"Private dare", b"Private deck", b"Private rules", b"Private note"}
    if "/events/{code}/" in route and re.search("door|seats", route):
        return {b"Private do", b"Private table"}
    return on_cards if who == "P" else set()


def is_let_in(response, route):
    if response.status_code == 404 and route[0] != "/":
        return response.json()["code"] in PAST_THE_DOOR
    went_to = response.get("Location", "") + response.request["PATH_INFO"]
    is_sent_to_log_in = "/admin/login/" in went_to and route != "/admin/login/"
    is_turned_away = is_sent_to_log_in or "doesn’t exist".encode() in response.getvalue()
    return response.status_code not in (401, 403, 404, 405) and not is_turned_away


def test_the_table_has_a_row_for_every_route():
    assert set(read_table()) == every_route()


@pytest.mark.django_db(transaction=True)
def test_everybody_gets_in_exactly_where_the_table_says(owner, stranger, moderator, admin, request):
    request.addfinalizer(store.close_connections)
    starter.load()
    walk = Walk(owner, {"O": stranger, "M": moderator, "A": admin})
    table, found = read_table(), {}
    for route in table:
        found[route] = "".join(who if walk.gets_in(who, route) else "-" for who in "SPOMA")
    assert found == table
