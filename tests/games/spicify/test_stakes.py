"""What Accept and Join promise is what `done` scores."""

from copy import copy
from random import Random

import pytest

from tests.games.spicify.table import Table, cards

BONUSES = {"Slowly": 2, "Lights off": -19}


def promised(offer, garments, ticked=()):
    [base] = (each["points"] for each in offer["stakes"]["base"] if each["garments"] == garments)
    return max(0, base + sum(BONUSES[label] for label in ticked))


def test_without_clothing_scores_the_stake_is_the_reward():
    assert Table().draw().offers(0)["accept"]["stakes"] == {"base": [{"garments": 0, "points": 11}]}


@pytest.mark.parametrize("seed", range(10))
def test_the_stake_on_offer_is_scored_whatever_the_garments_cap_bonuses_and_floor(seed):
    random = Random(seed)
    table = Table(
        cards(partner="either", clothes=1),
        clothing_adjustment=True,
        points_per_garment_off=random.randint(1, 6),
        points_per_garment_on=random.randint(1, 6),
        max_adjustment=random.choice([3, 20]),
        bonuses=[{"label": label, "points": points} for label, points in BONUSES.items()],
    ).draw()
    for own in table.choices(0, "accept"):
        ticked = random.sample(list(BONUSES), random.randint(0, 2))
        asked = copy(table).do(0, "accept", garments=own, bonuses=ticked).do(0, "pick", partner=1)
        alone = copy(asked).do(1, "join", garments=0).do(0, "done")
        assert alone.scores[0] == promised(table.offers(0)["accept"], own, ticked)
        for theirs in asked.choices(1, "join"):
            done = copy(asked).do(1, "join", garments=theirs).do(0, "done")
            assert done.scores == [promised(asked.offers(1)["join"], theirs)] * 2
