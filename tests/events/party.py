"""Organisers and guests as clients of the API, in this process."""

import time
import uuid

from django.test import Client

from hotseat.accounts import tokens
from hotseat.rooms.runtime import rows
from hotseat.rooms.signals import purge_due
from tests.rooms.client import NO_WAITING, pick

TONIGHT = "2031-05-17T20:00:00Z"


def answer(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def refusal(response):
    return response.status_code, response.json()["code"]


def purge_everything():
    idle_since = time.time() + 1
    rows.purge(idle_since)
    purge_due.send(None, idle_since=idle_since)


class Caller:
    def __init__(self, token=None):
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})

    def call(self, method, path, **body):
        send = getattr(self.client, method.lower())
        if method == "GET":
            return send(f"/api/v1{path}")
        return send(f"/api/v1{path}", body, content_type="application/json")


class Organiser(Caller):
    def __init__(self, account):
        super().__init__(tokens.issue_token(user=account))


class Night:
    """An event with a team table, a Spicy table and a couple's table."""

    def __init__(self, organiser, **fields):
        self.organiser = organiser
        fields = {"name": "Game night", "starts_at": TONIGHT} | fields
        self.code = answer(organiser.call("POST", "/events", **fields), 201)["code"]
        self.path = f"/events/{self.code}"
        self.teams = self.add(name="Teams", game="spicify", seats=6)
        self.spicy = self.add(name="Kitchen", game="spicy", seats=3, rules=NO_WAITING)
        self.couple = self.add(name="Sofa", game="spicify", seats=2)

    def call(self, method, path="", **body):
        return self.organiser.call(method, self.path + path, **body)

    def add(self, **fields):
        return answer(self.call("POST", "/tables", **fields), 201)["id"]

    def control(self, table, control):
        return self.call("POST", f"/tables/{table}/control", control=control)

    def dashboard(self):
        return answer(self.call("GET", "/dashboard"))

    def state(self, table):
        return next(each for each in self.dashboard()["tables"] if each["id"] == table)

    def names(self, table):
        return [p["name"] for p in self.state(table)["players"] if p["presence"] == "here"]

    def seat(self, table, *names):
        guests = [Guest(self) for _ in names]
        for guest, name in zip(guests, names, strict=True):
            guest.sit(table, name=name, adult=table != self.spicy)
        return guests

    def play(self, table, *names):
        guests = self.seat(table, *names)
        answer(guests[0].room("POST", "/start", starter=guests[0].seat))
        return guests


class Guest(Caller):
    """A browser: it keeps its cookies."""

    def __init__(self, night):
        super().__init__()
        self.night = night

    def door(self):
        return answer(self.call("GET", f"{self.night.path}/door"))

    def check_in(self, name, **body):
        answer(self.call("POST", f"{self.night.path}/guests", name=name, cookie=True, **body), 201)
        return self

    def wish(self, **body):
        return answer(self.call("PATCH", f"{self.night.path}/me", **body))

    def follow(self):
        """Sit down where the round says, if anywhere."""
        if table := self.door()["you"]["next_table"]:
            self.sit(table)
        return table

    def knock(self, table, **body):
        return self.call("POST", f"{self.night.path}/tables/{table}/seats", cookie=True, **body)

    def sit(self, table, **body):
        ticket = answer(self.knock(table, **body), 201)
        self.code, self.seat = ticket["code"], ticket["seat"]

    def room(self, method, path="", **body):
        return self.call(method, f"/rooms/{self.code}{path}", **body)

    def snapshot(self):
        return answer(self.room("GET"))

    def limits(self, **changes):
        return answer(self.room("PUT" if changes else "GET", "/limits", **changes))

    def do(self, kind):
        offer = next(offer for offer in self.snapshot()["actions"] if offer["type"] == kind)
        return answer(self.room("POST", "/actions", id=uuid.uuid4().hex, action=pick(offer)))
