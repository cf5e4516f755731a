"""The whole site in this process, so that a test can also look at what is stored."""

import uuid

from django.apps import apps
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from decks.cards import make_card
from decks.models import AuditEntry
from decks.services.bulk import write_cards
from decks.services.decks import create_deck
from decks.services.versions import publish
from games.content import CardSet
from hotseat.accounts.tokens import issue_token
from hotseat.events.services.events import create_event
from hotseat.rooms.service import change as change_room
from tests.rooms.client import NAMES, answer, pick


class Caller:
    def __init__(self, token=None, prefix=""):
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
        self.prefix = prefix

    def call(self, method, path="", **body):
        send = getattr(self.client, method.lower())
        options = {"data": body, "content_type": "application/json"} if method != "GET" else {}
        return send(f"/api/v1{self.prefix}{path}", **options)

    def items(self, path):
        return answer(self.call("GET", path))["items"]


class Reviewer(Caller):
    def __init__(self, user):
        super().__init__(issue_token(user=user))

    def decide(self, card, decision="approve", **body):
        path = f"/submissions/{card['id']}/decision"
        return self.call("POST", path, revision=card["revision"], decision=decision, **body)

    def rule(self, case, decision, **body):
        path = f"/cases/{case['id']}/decision"
        return self.call("POST", path, revision=case["revision"], decision=decision, **body)

    def waiting(self):
        return self.items("/submissions?status=pending")


class Player(Caller):
    def __init__(self, ticket):
        self.code, self.token = ticket["code"], ticket["token"]
        super().__init__(self.token, f"/rooms/{self.code}")

    def snapshot(self):
        return answer(self.call("GET"))

    def piles(self):
        return [team["piles"] for team in self.snapshot()["view"]["teams"]]

    def do(self, kind, **choices):
        offer = next(offer for offer in self.snapshot()["actions"] if offer["type"] == kind)
        action = pick(offer) | choices
        return answer(self.call("POST", "/actions", id=uuid.uuid4().hex, action=action))

    def draw(self, heat="cold"):
        return self.do("draw", heat=heat)["view"]["card"]["text"]

    def write(self, text="Hum a tune.", **fields):
        return answer(self.call("POST", "/submissions", text=text, **fields), 201)

    def report(self, text, **body):
        return self.call("POST", "/reports", text=text, **body)

    def play_again(self):
        for step in ("/end", "/rematch"):
            answer(self.call("POST", step))
        answer(self.call("POST", "/start", starter=0))


def open_room(players=2, game="spicify", opener=None, **body):
    def enter(caller, path, name, **more):
        return Player(answer(caller.call("POST", path, name=name, adult=True, **more), 201))

    host = enter(opener or Caller(), "/rooms", NAMES[0], game=game, **body)
    others = (enter(Caller(), f"/rooms/{host.code}/seats", name) for name in NAMES[1:players])
    return [host, *others]


def start_game(players=2, **options):
    seats = open_room(players, **options)
    answer(seats[0].call("POST", "/start", starter=0))
    return seats


def logged_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def publish_deck(user, *texts, title="Ours", **details):
    deck = create_deck(user=user, title=title, **details)
    cards = tuple(make_card(text=text) for text in texts)
    write_cards(user=user, deck=deck, sets=[CardSet("cold-1", cards)])
    publish(user=user, deck=deck)
    deck.refresh_from_db()
    return deck


def start_with(deck, players=2):
    return start_game(players, opener=Reviewer(deck.owner), sets=[[f"{deck.slug}/cold-1"]])


def start_at_event(owner):
    """The seats of a running game at one of this organiser's events."""
    event = create_event(user=owner, name="Friday", starts_at=timezone.now())
    seats = start_game()
    change_room(seats[0].code, lambda room, now: replace(room, event=event.code))
    return seats


def everything_stored():
    tables = (model.objects.values() for model in apps.get_app_config("moderation").get_models())
    return repr([list(rows) for rows in (*tables, AuditEntry.objects.values())])
