"""The test kit."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from typing import Any

from harness import Job, Meter, Steps, scaling
from layouts import Ours
from pointers import grid

from dispatcher import Stage, Tap
from scenegraph import Node, Rect


def user_among_buttons(size: int) -> tuple[Any, list[Node], list[Tap]]:
    from dispatcher.testing import User  # Late, so that it is in no other job's process.

    world = Ours(grid(size))
    stage, taps = Stage(world.scene), list[Tap]()
    for number, node in enumerate(world.items):
        node.name = f"button {number}"
        stage.events.on(Tap, taps.append, node=node)
    return User(stage), world.items, taps


def tap(meter: Meter, size: int) -> Steps:
    user, buttons, taps = user_among_buttons(size)
    for button in cycle(buttons):
        with meter():
            user.tap(button.name)
        assert taps.pop().target is button
        yield None


def audit(meter: Meter, size: int) -> Steps:
    user, (covered, *_), _ = user_among_buttons(size)
    user.stage.scene.add(Node("toast", position=covered.position, shape=Rect.centered(36, 36)))
    while True:
        with meter():
            findings = user.audit()
        assert [finding.node for finding in findings] == [covered]
        yield None


def record_and_replay(user: Any, buttons: list[Node]) -> None:
    from dispatcher.testing import Recorder, Recording

    with tempfile.TemporaryDirectory() as folder:
        with Recorder(user.stage, f"{folder}/play.jsonl"):
            for button in buttons:
                user.stage.pointer_move(button.x, button.y)
        Recording.load(f"{folder}/play.jsonl").replay(user.stage)


def let_monkey_play(user: Any, buttons: list[Node]) -> None:
    from dispatcher.testing import monkey

    monkey(lambda: user.stage, steps=100)


# Each of these may look at every control, so its cost is divided among them.
TOOLS: dict[str, Callable[[Any, list[Node]], object]] = {
    "audit": lambda user, _: user.audit(),
    "reachable": lambda user, _: user.reachable(),
    "explain": lambda user, buttons: str(user.explain(buttons[0])),
    "hit map": lambda user, _: user.hit_map().png(),
    "record, save, load and replay a move": record_and_replay,
    "100 steps of the monkey": let_monkey_play,
}


def use(meter: Meter, size: int, tool: Callable[[Any, list[Node]], object]) -> Steps:
    user, buttons, _ = user_among_buttons(size)
    while True:
        with meter(size):
            tool(user, buttons)
        yield None


def jobs(cap: int) -> Iterator[Job]:
    for size in (100, min(10_000, cap)):
        yield Job(f"tap by name, among {size:,} buttons", partial(tap, size=size), ceiling=1e-3)
    size = min(1000, cap)
    yield Job(f"audit of {size:,} controls", partial(audit, size=size), ceiling=1)
    for name, tool in TOOLS.items():
        yield scaling(f"{name}, for each of", partial(use, tool=tool), 10, min(200, cap), 4)
