"""Who is at the other end of an event's socket. Each is checked again before every push."""

from dataclasses import dataclass
from typing import Protocol

from django.contrib import admin, auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from games.refusals import Unauthenticated
from hotseat.events import access, guests, pages, screens
from hotseat.events.pages import Page
from hotseat.events.readings import Reading


class Audience(Protocol):
    # Its page is looked at, and hears something, this often even if the event has not changed.
    silent_seconds: float = 5

    def page(self, reading: Reading) -> Page:
        """Refuses whoever may not see it, or may no longer."""


@dataclass
class Visitor(Audience):
    key: str

    def page(self, reading: Reading) -> Page:
        if guest := reading.evening.guest_with(self.key):
            guests.require_welcome(guest)
        return pages.guests_page(reading, guest)


@dataclass
class Tv(Audience):
    secret: str

    def page(self, reading: Reading) -> Page:
        screens.require_secret(reading.evening.event, self.secret)
        return pages.tv_page(reading)


@dataclass
class Organiser(Audience):
    session: str
    # A dashboard also shows takedowns, and the cards that wait for review.
    silent_seconds = 2

    def page(self, reading: Reading) -> Page:
        request = HttpRequest()
        request.session = SessionStore(self.session)
        request.user = auth.get_user(request)
        if not (request.user.is_authenticated and admin.site.has_permission(request)):
            raise Unauthenticated("unauthenticated", "That token is not valid.")
        access.require_organiser(request.user, reading.evening.event)
        return pages.dashboard_page(reading)
