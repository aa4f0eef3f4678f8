"""What a type checker makes of a user's program."""

import re
import subprocess
import sys

PROGRAM = """\
from dataclasses import dataclass
from typing import assert_type

from dispatcher.core import Event, EventCustom, EventDispatcher, EventListener, EventListenerMouse

@dataclass
class Damage:
    amount: int

@dataclass
class Heal(Event):
    points: int

def on_heal(heal: Heal) -> int: return heal.points
def on_anything(event: object) -> None: ...

events = EventDispatcher()
assert_type(events.on(Damage, lambda event: assert_type(event, Damage)), EventListener)
events.on(Damage, lambda batch: assert_type(batch, list[Damage]), batch=True)
events.on("score", lambda event: assert_type(event, EventCustom))
events.on(Damage, on_anything)
assert_type(events.on(Heal)(on_heal)(Heal(1)), int)
mouse = EventListenerMouse(on_mouse_down=lambda event: assert_type(event.x, float))
assert_type(events.add_event_listener_with_fixed_priority(mouse, 1), EventListenerMouse)

async def main() -> None:
    assert_type(await events.wait_for(Damage), Damage)

events.on(Damage, on_heal)  # wrong
events.on(Damage, lambda event: event.points)  # wrong
events.on(Heal, on_heal, batch=True)  # wrong
events.on(Damage)(on_heal)  # wrong
events.on("score", on_heal)  # wrong
"""


def test_mypy_infers_a_callbacks_argument_and_rejects_a_wrong_one(tmp_path):
    (tmp_path / "game.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "game.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    rejected = {int(line) for line in re.findall(r"^game.py:(\d+): error", report.stdout, re.M)}
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert rejected == {number for number, line in lines if line.endswith("# wrong")}, report
