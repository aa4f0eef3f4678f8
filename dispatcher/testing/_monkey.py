"""A seeded monkey, which plays random input and shortens any crash that it finds."""

import itertools
import operator
import reprlib
import textwrap
import traceback
from collections.abc import Callable, Iterable, Sequence

from dispatcher import InputAction, Stage
from dispatcher.testing._keys import keys_of
from dispatcher.testing._monkey_moves import Player, well_formed
from dispatcher.testing._recording import Recording

Check = Callable[[Stage], object]

_MOST_REPLAYS = 2_000


class MonkeyCrash(AssertionError):  # noqa: N818
    """The monkey caused an exception, which is this one's `__cause__`.

    Replaying `recording` on a fresh Stage causes it again, unless the message says otherwise.
    """

    def __init__(self, message: str, recording: Recording | None = None, seed: int = 0) -> None:
        super().__init__(message)
        self.recording = recording or Recording([])
        self.seed = seed


def monkey(
    make_stage: Callable[[], Stage],
    *,
    seed: int = 0,
    steps: int = 1_000,
    check: Check | None = None,
    keys: Iterable[str] | None = None,
) -> Recording:
    """Play `steps` random, well-formed actions on a new Stage, and return them.

    `make_stage()` must build the same interface afresh each time. `check(stage)` runs after each
    action, and fails by raising or by returning False. `keys` limits the keys that are pressed.
    On an exception, this raises `MonkeyCrash` with a short recording that causes it.
    """
    __tracebackhide__ = True
    if operator.index(steps) < 1:
        raise ValueError(f"steps must be at least 1, not {steps}")
    if not callable(make_stage):
        raise TypeError(
            "monkey needs a function that builds a fresh Stage, so that it can replay a crash; "
            f"not {reprlib.repr(make_stage)}"
        )
    given = [keys] if isinstance(keys, str) else keys
    allowed = None if given is None else [key for each in given for key in keys_of(each)]
    stage = _built(make_stage)
    moves = Player(stage, operator.index(seed), allowed).play()
    played, error = _play(stage, itertools.islice(moves, steps), check)
    if error is None:
        return Recording(played)
    shrinker = _Shrinker(make_stage, check, played, error)
    if _built(make_stage) is stage:
        verdict = "make_stage returns the same Stage each time, so this is all of the input"
    elif shrinker.attempt(played):
        shrinker.shrink()
        verdict = "This input causes it on a fresh Stage"
    else:
        verdict = (
            "The same input did not cause it again: make_stage builds something different each "
            "time, or a listener uses the clock or unseeded randomness. This is all of the input"
        )
    recording = Recording(shrinker.actions)
    raise MonkeyCrash(
        f"the monkey caused {shrinker.error!r} after {len(played):,} actions, with seed={seed}.\n"
        f"{verdict}:\n{textwrap.indent(str(recording), '  ')}",
        recording,
        seed,
    ) from shrinker.error


def _built(make_stage: Callable[[], Stage]) -> Stage:
    stage = make_stage()
    if not isinstance(stage, Stage):
        raise TypeError(f"make_stage must return a Stage, not {reprlib.repr(stage)}")
    return stage


def _play(
    stage: Stage, actions: Iterable[InputAction], check: Check | None
) -> tuple[list[InputAction], Exception | None]:
    """Return the actions up to and including the first that fails, and its exception."""
    played = []
    for action in actions:
        played.append(action)
        try:
            getattr(stage, action.name)(**action.arguments)
            if check is not None and check(stage) is False:
                raise AssertionError("check(stage) returned False")
        except Exception as error:
            return played, error
    return played, None


def _signature(error: Exception) -> object:
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    return type(error), frame.f_code.co_filename, line


class _Shrinker:
    """Drops ever smaller runs of actions, as long as the same line raises the same exception."""

    def __init__(
        self,
        make_stage: Callable[[], Stage],
        check: Check | None,
        actions: list[InputAction],
        error: Exception,
    ) -> None:
        self._make_stage = make_stage
        self._check = check
        self._replays = 0
        self.actions = actions
        self.error = error

    def attempt(self, actions: Sequence[InputAction]) -> bool:
        self._replays += 1
        played, error = _play(_built(self._make_stage), well_formed(actions), self._check)
        if error is None or _signature(error) != _signature(self.error):
            return False
        self.actions, self.error = played, error
        return True

    def shrink(self) -> None:
        size = len(self.actions) // 2
        while size:
            before, start = len(self.actions), 0
            while start < len(self.actions) and self._replays < _MOST_REPLAYS:
                if not self.attempt(self.actions[:start] + self.actions[start + size :]):
                    start += size
            if size > 1 or len(self.actions) == before:
                size //= 2
