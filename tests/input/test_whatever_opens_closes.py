"""Input of every kind, scene changes and unruly callbacks, mixed at random."""

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from stage_soak import soak
from stage_world import CHANGES, INPUTS, LARGEST, NODES, World

_NUMBER = st.integers(0, LARGEST)
_NUMBERS = st.tuples(_NUMBER, _NUMBER, _NUMBER)


class StageMachine(RuleBasedStateMachine):
    @initialize(traits=st.lists(_NUMBER, min_size=NODES + 4, max_size=NODES + 4))
    def build(self, traits):
        self.world = World(traits)

    @rule(move=st.sampled_from(INPUTS), numbers=_NUMBERS)
    def send_input(self, move, numbers):
        self.world.play(move, *numbers)

    @rule(move=st.sampled_from(INPUTS), numbers=_NUMBERS, plot=_NUMBERS)
    def send_input_to_an_unruly_callback(self, move, numbers, plot):
        self.world.play("plot", *plot)
        self.world.play(move, *numbers)

    @rule(move=st.sampled_from([*CHANGES, "let_go"]), numbers=_NUMBERS)
    def change(self, move, numbers):
        self.world.play(move, *numbers)

    def teardown(self):
        if hasattr(self, "world"):
            self.world.play("let_go", 0, 0, 1)


TestStageMachine = StageMachine.TestCase
TestStageMachine.settings = settings(
    max_examples=40,
    stateful_step_count=50,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


@pytest.mark.parametrize("seed", range(4))
def test_a_short_soak_keeps_every_promise_and_reaches_the_gestures(seed):
    heard = soak(4000, seed).heard
    assert {"Tap", "DragEnd", "DragCancel", "Drop", "FocusLost", "KeyUp"} <= set(heard)
