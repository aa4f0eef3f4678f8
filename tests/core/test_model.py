"""The dispatcher against a plain model of its rules. DISPATCH_EXAMPLES sets the run's length."""

import os
from contextlib import nullcontext
from random import Random

from dispatch_model import Model
from dispatch_player import Real
from dispatch_scripts import KINDS, Writer
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

THEMES = [
    KINDS, ("a",), ("a", "b"), ("base", "derived"), ("key", "a"), ("mouse",), ("one",),
    ("one", "one", "all"), ("one", "all", "a"),
]  # fmt: skip
# Hypothesis chooses seeds, because drawing nested scripts from it is many times slower.
seeds = st.integers(0, 2**32).map(Random)


class DispatchMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.real, self.model = Real(), Model()

    def play(self, operations, is_traced=False):
        for operation in operations:
            with self.real.events.trace() if is_traced else nullcontext():
                self.real.do_attempt([operation])
            self.model.do_attempt([operation])
            assert self.real.log == self.model.log, operation
            self.real.log.clear()
            self.model.log.clear()

    @initialize(kinds=st.sampled_from(THEMES), random=seeds)
    def set_the_scene(self, kinds, random):
        self.kinds = kinds
        writer = Writer(random, kinds)
        self.play([writer.node() for _ in range(4)] + [writer.listen() for _ in range(6)])

    @rule(random=seeds, is_traced=st.booleans())
    def run(self, random, is_traced):
        writer = Writer(random, self.kinds)
        self.play([("switch", True)] + [writer.step() for _ in range(20)], is_traced)

    @precondition(lambda self: len(self.model.nodes) < 70)
    @rule(random=seeds)
    def add_a_crowd(self, random):
        self.play(Writer(random, self.kinds).crowd())

    @invariant()
    def the_same_listeners_are_registered(self):
        assert self.real.registered() == self.model.registered()
        is_removed = [listener.removed for listener in self.model.listeners]
        assert [not listener.is_registered for listener in self.real.listeners] == is_removed


TestDispatch = DispatchMachine.TestCase
TestDispatch.settings = settings(
    max_examples=int(os.environ.get("DISPATCH_EXAMPLES", "120")),
    stateful_step_count=12,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
