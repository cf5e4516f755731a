"""Words for people, kept as a template and its values so that the edge can translate them."""

from collections.abc import Callable


def gettext_noop(message: str) -> str:
    """Mark a string for translation without importing Django."""
    return message


class Phrase:
    """An English `%(name)s` template and its values. A value may be a phrase itself."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = gettext_noop) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return translate(self.template) % values if values else translate(self.template)

    def __str__(self) -> str:
        return self.render()


class Refusal(Exception):
    """The rules or the current state say no, and nothing has changed."""

    status = 409

    def __init__(self, code: str, template: str, /, **values: object) -> None:
        self.code = code
        self.phrase = Phrase(template, **values)
        super().__init__(self.phrase)


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class TooLarge(Refusal):
    status = 413


class Malformed(Refusal):
    status = 422


class TooFast(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
