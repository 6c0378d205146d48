from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support import laws
from tests.support.random_play import FORWARD, GAMES, RandomPlay, never_reached, played, seeds

every_game = pytest.mark.parametrize("game", GAMES)
any_seed = st.integers(0, 2**16)

# The core's own, which only an import or some games make.
NOT_IN_EVERY_GAME = {
    "session_imported",
    "phase_started",
    "table_adjusted",
    "turn_suspended",
    "turn_withdrawn",
}


class Campaign(RuleBasedStateMachine):
    """Hypothesis chooses the order of things. A seed chooses each one's details."""

    def __init__(self, game):
        super().__init__()
        self.game = game

    @initialize(seed=any_seed)
    def sit_down(self, seed):
        self.run = RandomPlay(self.game, seed)

    @rule(seed=any_seed, moves=st.integers(1, 12))
    def play(self, seed, moves):
        self.run.rng.seed(seed)
        self.run.play(moves, FORWARD)

    @rule(seed=any_seed, step=st.sampled_from(["undo", "redo", "amend"]))
    def look_back(self, seed, step):
        self.run.rng.seed(seed)
        getattr(self.run, step)()

    @rule(seed=any_seed, step=st.sampled_from(["core_move", "talk", "change_seats", "next_session"]))
    def keep_house(self, seed, step):
        self.run.rng.seed(seed)
        getattr(self.run, step)()

    @invariant()
    def the_cached_game_is_a_fold_from_nothing(self):
        laws.the_game_is_the_fold_of_its_timeline(self.run.table)

    def teardown(self):
        if hasattr(self, "run"):
            laws.every_seat_can_read_and_sees_no_secret(self.run.table, self.run.rng)


@every_game
def test_the_laws_hold_whatever_is_played(game):
    budget = settings(
        max_examples=4,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # Shrinking a campaign takes minutes.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Campaign(game), settings=budget)


@every_game
@pytest.mark.parametrize("seed", seeds(1))
def test_the_laws_hold_through_a_long_evening(game, seed):
    assert RandomPlay(game, seed).play(150).reached["combat_started"]


@every_game
def test_random_play_reaches_every_command_and_event(game):
    reached = Counter(NOT_IN_EVERY_GAME)
    for seed in range(100):
        reached += RandomPlay(game, seed, checked=False).play(300).reached
        if not never_reached(game, reached):
            break
    assert never_reached(game, reached) == []


@every_game
def test_a_seed_always_plays_the_same_session(game):
    first, again, other = (played(game, seed, moves=40)["hash"] for seed in (1, 1, 2))
    assert first == again != other
