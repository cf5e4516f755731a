"""Room codes and the secrets that hold a seat."""

import hashlib
import secrets

from games.refusals import NotFound

# No 0/O/Q, 1/I/L, 2/Z, 5/S, 8/B or U/V twins, and no vowels, so that no code spells a word.
ALPHABET = "CDFGHJKMNPRTVWXY34679"
CODE_LENGTH = 6
# A TV's secret is typed with a remote control. It opens only what any watcher sees.
SCREEN_SECRET_LENGTH = 10
TOKEN_PREFIX = "hsr_"
SEAT_COOKIE_PREFIX = "seat_"
# Tells one browser from another at the same address, across rooms: for bans and for events.
GUEST_COOKIE = "guest"


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def no_such_room() -> NotFound:
    return NotFound("unknown_room", "There is no room with that code. Check it and try again.")


def clean_code(typed: str) -> str:
    code = typed.strip().upper()
    if len(code) != CODE_LENGTH or not (code.isascii() and code.isalnum()):
        raise no_such_room()
    return code


def new_token(code: str, secret: str = "") -> str:
    """A token holds its room's code, so that it can be checked without the room's URL."""
    return f"{TOKEN_PREFIX}{code}_{secret or secrets.token_urlsafe(18)}"


def code_from(seed: bytes, length: int = CODE_LENGTH) -> str:
    number = int.from_bytes(seed)
    places = (number // len(ALPHABET) ** place for place in range(length))
    return "".join(ALPHABET[place % len(ALPHABET)] for place in places)


def screen_secret_from(seed: bytes) -> str:
    return code_from(seed, SCREEN_SECRET_LENGTH)


def screen_token(code: str, secret: str) -> str:
    return f"{TOKEN_PREFIX}{code}_{secret}"


def is_screen_token(token: str) -> bool:
    return len(token) == len(screen_token("", "")) + CODE_LENGTH + SCREEN_SECRET_LENGTH


def code_of(token: str) -> str:
    return clean_code(token.removeprefix(TOKEN_PREFIX)[:CODE_LENGTH])


def seat_cookie(code: str) -> str:
    return SEAT_COOKIE_PREFIX + code


def digest(secret: str) -> str:
    return hashlib.blake2b(secret.encode(errors="replace"), digest_size=16).hexdigest()
