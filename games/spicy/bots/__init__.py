"""Computer players. They get a seat's view and offers, and nothing else."""

from random import Random

from games.engine import Bot, Json


def random_play(seat: int, view: Json, offers: list[Json], random: Random) -> Json | None:
    if not any(offer["type"] in ("pass", "allow") for offer in offers):
        return None
    offer = random.choice(offers)
    chosen = {name: random.choice(values) for name, values in offer["choices"].items()}
    return {"type": offer["type"], "at": offer["at"], "announce": True, **chosen}


BOTS: dict[str, Bot] = {"easy": random_play, "strong": random_play}
