from tests.games.example.hotseat_pebbles import Pebbles
from tests.games.harness import Subject


class PebblesSubject(Subject):
    engine = Pebbles()
    player_counts = (2, 3, 4)
    rule_sets = ({}, {"pile": 4})
    interruptions = ("leave", "join", "pause")

    def random_rules(self, random):
        return {"pile": random.randint(4, 50)}

    def check_conserved(self, first, state):
        moves = state.moment - first.moment
        assert moves <= first.pile - state.pile <= min(3 * moves, first.pile)

    def reshuffle(self, state, seat, random):
        """Nothing in this game is hidden."""
        return state


SUBJECT = PebblesSubject()
