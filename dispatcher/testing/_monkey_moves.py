"""Random input that a real mouse, keyboard, controller and fingers could make."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import dispatcher as d
from dispatcher import InputAction, Key, MouseButton, Stage
from dispatcher.testing._audit import is_control
from dispatcher.testing._keys import keys_of_chord
from dispatcher.testing._reach import centre_of
from dispatcher.testing._targets import input_root
from scenegraph import Node, Rect

KEYS: Sequence[str] = (
    Key.TAB, Key.ENTER, Key.SPACE, Key.ESCAPE, Key.BACKSPACE, Key.DELETE, Key.LEFT, Key.RIGHT,
    Key.UP, Key.DOWN, Key.LEFT_SHIFT, Key.LEFT_CTRL,
)  # fmt: skip
_TEXTS = ("a", "Z", "7", " ", "-", "é", "日本", "🙂")
_PAUSES = (1 / 60, 1 / 60, 0.1, 0.6, 2.0)
_BUTTONS = (*[MouseButton.LEFT] * 6, MouseButton.RIGHT, MouseButton.MIDDLE)
_FINGERS = 3
_TILTS = (0.0, 0.0, 0.1, 0.6, 1.0)
_PAD_LISTENERS = (d.ControllerDown, d.ControllerUp, d.ControllerMove, d.EventListenerController)
_DEFAULT_SCREEN = Rect(0, 0, 800, 600)


def _action(name: str, **arguments: Any) -> InputAction:
    return InputAction(name, arguments)


def well_formed(actions: Iterable[InputAction]) -> Iterator[InputAction]:
    """Leave out each release of what is not down, and each press of what is."""
    down: set[object] = set()
    for action in actions:
        arguments = action.arguments
        what = arguments.get("key"), arguments.get("button"), arguments.get("touch_id")
        if action.name == "blur":
            down.clear()
        elif action.name.endswith(("_down", "_up")):
            if action.name.endswith("_down") == (what in down):
                continue
            down ^= {what}
        elif "touch_id" in arguments and what not in down:
            continue
        yield action


class Player:
    """Plays against a live Stage, aiming mostly at its controls as they stand at each move."""

    def __init__(self, stage: Stage, seed: int, keys: Sequence[str] | None) -> None:
        self._stage = stage
        self._random = random.Random(seed)
        self._keys = keys
        # What is down, as the arguments that name it, and where the mouse and each finger are.
        self._held: list[dict[str, Any]] = []
        self._places: dict[int | None, dict[str, float]] = {}

    def play(self) -> Iterator[InputAction]:
        """Yield actions without end. Each must be performed before the next is asked for."""
        moves: dict[Callable[[], Iterable[InputAction]], int] = {
            self._tap: 8, self._drag: 3, self._press: 2, self._move: 4, self._release: 5,
            self._wheel: 1, self._key: 4, self._text: 1, self._pause: 4, self._leave: 1,
            self._shortcut: 2, self._controller: 3,
        }  # fmt: skip
        while True:
            yield from self._random.choices(list(moves), list(moves.values()))[0]()

    def _control(self) -> Node | None:
        """Draw shown nodes until one listens for the pointer."""
        stage = self._stage
        nodes = list(input_root(stage).traverse_visible())
        while nodes:
            place = self._random.randrange(len(nodes))
            if is_control(stage, nodes[place]):
                return nodes[place]
            nodes[place] = nodes[-1]
            nodes.pop()
        return None

    def _point(self) -> dict[str, float]:
        stage, chance = self._stage, self._random
        control = self._control() if chance.random() < 0.8 else None
        node = stage.scene if control is None else control
        parts = [part for part in node.traverse_visible() if part.shape is not None] or [node]
        part = chance.choice(parts)
        centre = centre_of(stage, part)
        if centre is not None and part.shape is not None and chance.random() < 0.4:
            return {"x": round(centre.x, 2), "y": round(centre.y, 2)}
        box = chance.choice(stage.screen_bounds(part) or [_DEFAULT_SCREEN])
        margin = 50 if control is None else 0
        x = chance.uniform(box.x - margin, box.x + box.width + margin)
        y = chance.uniform(box.y - margin, box.y + box.height + margin)
        return {"x": round(x, 2), "y": round(y, 2)}

    def _free_pointer(self) -> dict[str, Any]:
        chance = self._random
        if chance.random() < 0.25:
            return {"touch_id": chance.randrange(_FINGERS)}
        button = chance.choice(_BUTTONS)
        return {} if button is MouseButton.LEFT else {"button": button}

    def _go(self, finger: int | None, point: dict[str, float]) -> InputAction:
        self._places[finger] = point
        return _action("pointer_move", **point, **({} if finger is None else {"touch_id": finger}))

    def _down(self, pointer: dict[str, Any], point: dict[str, float]) -> Iterator[InputAction]:
        if pointer in self._held:
            yield self._up(pointer)
        self._held.append(pointer)
        self._places[pointer.get("touch_id")] = point
        yield _action("pointer_down", **point, **pointer)

    def _up(self, held: dict[str, Any]) -> InputAction:
        self._held.remove(held)
        if "key" in held:
            return _action("key_up", **held)
        return _action("pointer_up", **self._places[held.get("touch_id")], **held)

    def _tap(self) -> Iterator[InputAction]:
        pointer, point = self._free_pointer(), self._point()
        for _ in range(self._random.choice((1, 1, 1, 2))):
            yield from self._down(pointer, point)
            yield self._up(pointer)

    def _drag(self) -> Iterator[InputAction]:
        pointer = self._free_pointer()
        yield from self._down(pointer, self._point())
        for _ in range(self._random.randint(1, 3)):
            yield self._go(pointer.get("touch_id"), self._point())
        yield self._up(pointer)

    def _press(self) -> Iterator[InputAction]:
        return self._down(self._free_pointer(), self._point())

    def _move(self) -> Iterator[InputAction]:
        fingers = [held["touch_id"] for held in self._held if "touch_id" in held]
        yield self._go(self._random.choice([None, *fingers]), self._point())

    def _release(self) -> Iterator[InputAction]:
        if self._held:
            yield self._up(self._random.choice(self._held))

    def _wheel(self) -> Iterator[InputAction]:
        point = self._places[None] = self._point()
        dx, dy = self._random.choice([(0, 1), (0, -1), (0, 5), (0, -5), (0, 0.25), (1, 0), (-1, 0)])
        yield _action("wheel", **point, dx=float(dx), dy=float(dy))

    def _key(self) -> Iterator[InputAction]:
        chance = self._random
        keys = self._keys if self._keys is not None else chance.choice([KEYS, list(Key)])
        if not keys:
            return
        key = {"key": chance.choice(keys)}
        if key not in self._held:
            self._held.append(key)
            yield _action("key_down", **key)
        if chance.random() < 0.7:
            yield self._up(key)

    def _shortcut(self) -> Iterator[InputAction]:
        """Press a chord that is listened for, as random keys almost never would."""
        if self._keys is not None:
            return
        kinds = (listener.listener_id for listener in self._stage.events.listeners())
        if chords := sorted({kind for kind in kinds if isinstance(kind, d.Chord)}, key=str):
            for held in [held for held in self._held if "key" in held]:
                yield self._up(held)
            keys = keys_of_chord(self._random.choice(chords))
            yield from (_action("key_down", key=key) for key in keys)
            yield from (_action("key_up", key=key) for key in reversed(keys))

    def _controller(self) -> Iterator[InputAction]:
        chance = self._random
        if not any(map(self._stage.events.listeners, _PAD_LISTENERS)):
            return
        if chance.random() < 0.7:
            button = chance.choice(list(d.ControllerButton))
            yield _action("controller_down", button=button)
            yield _action("controller_up", button=button)
        else:
            axis = chance.choice(list(d.ControllerAxis))
            sign = 1 if axis.endswith("trigger") else chance.choice((1, -1))
            yield _action("controller_move", axis=axis, value=sign * chance.choice(_TILTS))

    def _text(self) -> Iterator[InputAction]:
        yield _action("text", string=self._random.choice(_TEXTS))

    def _pause(self) -> Iterator[InputAction]:
        yield _action("update", dt=self._random.choice(_PAUSES))

    def _leave(self) -> Iterator[InputAction]:
        if self._random.random() < 0.5:
            yield _action("pointer_exit")
        else:
            self._held.clear()
            yield _action("blur")
