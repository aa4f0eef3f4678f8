"""What a type checker makes of a user's program."""

import os
import re
import subprocess
import sys
from pathlib import Path

import dispatcher

PROGRAM = """\
from dataclasses import dataclass
from typing import assert_type

from dispatcher.core import Event, EventDispatcher, EventListener, EventListenerMouse

@dataclass
class Damage:
    amount: int

@dataclass
class Heal(Event):
    points: int

def on_heal(heal: Heal) -> int: return heal.points
def on_anything(event: object) -> None: ...

events = EventDispatcher()
assert_type(events.on(Damage, lambda event: event.amount), EventListener)
events.on(Damage, on_anything)
events.on(Damage, lambda batch: batch[0].amount, batch=True)
assert_type(events.on(Heal)(on_heal)(Heal(1)), int)
mouse = EventListenerMouse(on_mouse_down=lambda event: assert_type(event.x, float))
assert_type(events.add_event_listener_with_fixed_priority(mouse, 1), EventListenerMouse)

async def main() -> None:
    assert_type(await events.wait_for(Damage), Damage)

events.on(Damage, lambda event: event.points)  # "Damage" has no attribute
events.on(Damage, lambda batch: batch.amount, batch=True)  # No overload variant
events.on("score", lambda event: event.points)  # "EventCustom" has no attribute
events.on(Damage, on_heal)  # incompatible type "Callable[[Heal], int]"
events.on(Damage)(on_heal)  # incompatible type "Callable[[Heal], int]"
events.on("score", on_heal)  # incompatible type "Callable[[Heal], int]"
events.on(Heal, on_heal, batch=True)  # No overload variant
"""
# Reading numpy's stubs would take most of the time.
SETTINGS = """\
[mypy]
strict = True
follow_imports = silent
[mypy-numpy.*]
follow_imports = skip
follow_imports_for_stubs = True
"""


def test_mypy_infers_a_callbacks_argument_and_rejects_a_wrong_one(tmp_path):
    (tmp_path / "game.py").write_text(PROGRAM)
    (tmp_path / "mypy.ini").write_text(SETTINGS)
    command = [sys.executable, "-m", "mypy", "game.py"]
    # mypy cannot follow the import hook of an editable install.
    env = {**os.environ, "PYTHONPATH": str(Path(dispatcher.__file__).parents[1])}
    report = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    errors = dict(re.findall(r"^game.py:(\d+): error: (.*)", report.stdout, re.M))
    lines = enumerate(PROGRAM.splitlines(), 1)
    expected = {str(number): line.partition("  # ")[2] for number, line in lines if "  # " in line}
    assert errors.keys() == expected.keys(), report
    for number, words in expected.items():
        assert words in errors[number]
