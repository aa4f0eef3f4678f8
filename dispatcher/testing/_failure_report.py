"""What a test runner shows about a Stage when a test fails."""

import importlib.util
from collections import deque
from pathlib import Path

from dispatcher import InputAction, Stage
from dispatcher.testing._causes import Unreachable
from dispatcher.testing._inspector import picture
from dispatcher.testing._recording import describe
from dispatcher.testing._user import User
from scenegraph import Vector2

_KEPT = 30
_AIMED = ("pointer_down", "pointer_up", "pointer_move", "wheel")
_KEYED = ("key_down", "text")
_RUNS = ("update", "pointer_move")


class FailureReport:
    """Keeps a Stage's latest input as text, so that it keeps no node alive."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._lines: deque[tuple[InputAction, int, str]] = deque(maxlen=_KEPT)
        self._count = 0
        self._pressed_at: Vector2 | None = None
        self.close = stage.watch_input(self._note)
        """Stop watching."""

    def _note(self, action: InputAction) -> None:
        arguments, where, times = action.arguments, "", 1
        if action.name in _AIMED:
            point = Vector2(arguments["x"], arguments["y"])
            hit = self._stage.pick(*point)
            where = f" over {'no node' if hit is None else hit.path}"
            self._pressed_at = point if action.name == "pointer_down" else self._pressed_at
        elif action.name in _KEYED:
            focused = self._stage.focused
            where = f" with the focus on {'no node' if focused is None else focused.path}"
        if self._lines and action.name in _RUNS:
            latest, count, place = self._lines[-1]
            if (latest.name, place) == (action.name, where):
                times += count
                self._lines.pop()
        self._count += 1
        self._lines.append((action, times, where))

    def text(self, error: BaseException | None, user: User | None, png: Path) -> str:
        """Return the recent input and who hears the latest press, and save a hit map to `png`."""
        earlier = self._count - sum(times for _, times, _ in self._lines)
        lines = ["Recent input:" if self._lines else "The stage has had no input."]
        lines += [f"  ... {earlier:,} earlier actions"] * (earlier > 0)
        for action, times, where in self._lines:
            lines.append(f"  {describe(action)}{where}" + f" (the last of {times:,})" * (times > 1))
        mark, missed = self._pressed_at, None
        if isinstance(error, Unreachable):
            mark, missed = error.point, error.node
        elif mark is not None:
            lines += ["The latest press, in the scene as it is now:"]
            lines += [
                f"  {line}" for line in str((user or User(self._stage)).explain(mark)).split("\n")
            ]
        if importlib.util.find_spec("PIL") is None:
            lines.append("For a hit map, install Pillow.")
        else:
            lines.append(f"Hit map: {picture(self._stage, mark, missed, None).save(png)}")
        return "\n".join(lines)
