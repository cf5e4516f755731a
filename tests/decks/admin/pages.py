"""Fill in an admin page as a browser would: from the values that its HTML holds."""

from html.parser import HTMLParser

from django.test import Client


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open, self.in_template = {}, None, False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.in_template |= tag == "template"
        if self.in_template:
            return
        if tag in ("textarea", "select"):
            self.open = (tag, attrs["name"])
        elif tag == "option" and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs:
            is_box = attrs.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in attrs:
                value = attrs.get("value", "on" if is_box else "")
                self.values.setdefault(attrs["name"], []).append(value)

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.in_template &= tag != "template"
        if tag in ("textarea", "select"):
            self.open = None


def typed(page):
    controls = _Controls()
    controls.feed(page.text)
    return controls.values


def submit(page, changes=None):
    return page.client.post(page.wsgi_request.get_full_path(), typed(page) | (changes or {}))


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def set_url(deck, name="cold-1"):
    return f"/admin/decks/deck/{deck.pk}/sets/{deck.sets.get(name=name).pk}/"
