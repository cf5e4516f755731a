"""An evening played through the API, which leaves every kind of stored row behind."""

from random import Random

from tests.rooms.client import NO_WAITING, Seat, answer, http, open_room, pick
from tests.servers import wait_until

MOVES = 7
# With the server stopped and the after-commit hooks dropped, the decision stays in the outbox.
APPROVE_UNDELIVERED = """
from django.db import connection, transaction
from decks.access import SYSTEM
from decks.moderation.services.reviewing import decide
with transaction.atomic():
    decide(user=SYSTEM, pk={id}, revision={revision}, decision="approve")
    connection.run_on_commit.clear()
"""


def call(url, token, method, path, **body):
    headers = {"Authorization": f"Bearer {token}"}
    return http(url).request(method, path, json=body or None, headers=headers)


def seat_of(url, ticket):
    """People who share a phone share its token, and differ by `X-Seat`."""
    seat = Seat(url, ticket)
    seat.headers["X-Seat"] = str(seat.seat)
    return seat


def share_phone(carrier, name):
    ticket = carrier.post("/companions", 201, name=name, adult=True)
    return seat_of(carrier.url, ticket | {"token": carrier.token})


def half_play(seats):
    seats[0].post("/start", starter=seats[0].seat)
    by_number, rng = {seat.seat: seat for seat in seats}, Random(0)
    for _ in range(MOVES):
        seat = by_number[seats[0].snapshot()["awaited"][0]]
        offers = [offer for offer in seat.snapshot()["actions"] if offer["type"] != "veto"]
        answer(seat.act(pick(rng.choice(offers), rng)))
    return seats


def set_limits(seats):
    answer(seats[1].call("PUT", "/limits", max_heat="cold", avoid_topics=["performing"]))
    avoided = [seats[0].seat] if len(seats) > 2 else []
    answer(seats[-1].call("PUT", "/limits", max_clothes=0, avoid_seats=avoided))
    return seats


def cards_left(seat):
    return sum(sum(team["piles"].values()) for team in seat.snapshot()["view"]["teams"])


class Evening:
    def __init__(self, server, token):
        self.server, self.url, self.token = server, server.url, token
        self.guest_tokens = []
        event = self.organise("/events", 201, name="Küchenfest", starts_at="2031-05-17T20:00:00Z")
        self.event = f"/events/{event['code']}"
        self.organise(f"{self.event}/tables", 201, name="Sofa", game="spicify", seats=2)
        kitchen = self.table(["Ida", "Jo"], name="Kitchen", game="spicy", rules=NO_WAITING)
        self.garden = self.table(["Kim", "Lù", "Max"], name="Garden", game="spicify")
        self.garden.append(share_phone(self.garden[0], "Noa"))
        teams = open_room(self.url, "spicify", 3)
        self.rooms = [
            half_play(kitchen),
            half_play(open_room(self.url, "spicy", 3, rules=NO_WAITING)),
            half_play(set_limits([*teams, share_phone(teams[2], "Dee")])),
            half_play(set_limits(open_room(self.url, "spicify", 2))),
            self.garden,
        ]
        set_limits(self.garden)[0].post("/start", starter=self.garden[0].seat)
        self.organise(f"{self.event}/announcement", text="Pizza at nine")
        self.moderate()

    def organise(self, path, status=200, **body):
        return answer(call(self.url, self.token, "POST", path, **body), status)

    def table(self, names, **fields):
        table = self.organise(f"{self.event}/tables", 201, **fields)
        door = f"{self.event}/tables/{table['id']}/seats"
        tickets = [
            answer(http(self.url).post(door, json={"name": name, "adult": True}), 201)
            for name in names
        ]
        self.guest_tokens += [ticket["guest_token"] for ticket in tickets]
        return [Seat(self.url, ticket) for ticket in tickets]

    def moderate(self):
        """One card is taken down and one report stays open. A guest's card is approved."""
        for reporter in self.garden[1:3]:
            drawer = next(seat for seat in self.garden if seat.offer("draw"))
            text = drawer.do("draw")["view"]["card"]["text"]
            reporter.post("/reports", 204, text=text, reason="danger")
        case = answer(call(self.url, self.token, "GET", "/cases"))["items"][0]
        verdict = {"revision": case["revision"], "decision": "take_down", "reason": "danger"}
        self.organise(f"/cases/{case['id']}/decision", **verdict)
        self.garden[1].post("/submissions", 201, text="Whistle “Für Elise”.", library=True)
        card = self.garden[3].post("/submissions", 201, text="Juggle two socks.")
        verdict = {"revision": card["revision"], "decision": "approve", "topics": []}
        self.organise(f"/submissions/{card['id']}/decision", **verdict)

    def back_up(self, path):
        """The backup holds an approved card that reaches its room only at the next start."""
        author = self.garden[2]
        card, before = author.post("/submissions", 201, text="Hum a tune."), cards_left(author)
        self.server.stop()
        self.server.manage("shell", "-c", APPROVE_UNDELIVERED.format(**card))
        self.server.manage("backup", path)
        self.server.start()
        wait_until(lambda: cards_left(author) > before)

    def questions(self):
        """Each GET whose answer must outlast an upgrade, as a token, a path and a seat."""
        for path in (self.event, "/submissions", "/cases"):
            yield self.token, path, None
        for token in self.guest_tokens:
            yield token, f"{self.event}/door", None
        for seats in self.rooms:
            if seats[0].snapshot()["game"] == "spicify":
                for seat in seats:
                    yield seat.token, f"/rooms/{seat.code}/limits", seat.seat
                    yield seat.token, f"/rooms/{seat.code}/submissions", seat.seat


def ask(url, token, path, seat):
    headers = {"Authorization": f"Bearer {token}"} | ({} if seat is None else {"X-Seat": str(seat)})
    return _lasting(answer(http(url).get(path, headers=headers)))


def _lasting(value):
    """Without what follows the port or the clock. The queue's order follows the clock too."""
    if isinstance(value, list):
        return [_lasting(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "items" in value:
        value = value | {"items": sorted(value["items"], key=lambda item: item["id"])}
    return {key: _lasting(each) for key, each in value.items() if key not in ("url", "live")}
