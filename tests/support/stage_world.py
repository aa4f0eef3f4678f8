"""A Stage under all input and change. A move takes three numbers, from Hypothesis or `random`."""

import collections
import contextlib
import gc
import weakref

from stage_witness import Witness

import dispatcher as d
from scenegraph import Node, OrthographicCamera, Rect, Scene

NODES = 7
LARGEST = 511
_PRIORITIES = [-2, -1, 1, 2]
_POINTERS = [
    (None, d.MouseButton.LEFT),
    (1, d.MouseButton.LEFT),
    (None, d.MouseButton.LEFT),
    (2, d.MouseButton.LEFT),
    (None, d.MouseButton.RIGHT),
]
_KEYS = [d.Key.W, d.Key.TAB, d.Key.ENTER, d.Key.RIGHT, d.Key.ESCAPE, d.Key.LEFT_CTRL]
_BUTTONS = [d.ControllerButton.A, d.ControllerButton.DPAD_DOWN, d.ControllerButton.X]

INPUTS = [
    "down", "up", "move", "click", "sweep", "wheel", "cancel", "exit", "blur", "key_down", "key_up",
    "text", "compose", "pad_down", "pad_up", "stick", "unplug", "update",
]  # fmt: skip
CHANGES = [
    "hide", "show", "detach", "reparent", "shift", "lift", "pause", "resume", "focus", "push_modal",
    "close_modal", "switch_scene", "switch_dispatcher", "switch_camera", "replace_node",
    "replace_listeners", "post", "mend",
]  # fmt: skip
MISCHIEF = ["stop"] * 8 + ["fail"] * 4 + ["interrupt"] * 2 + INPUTS + CHANGES


class PlantedError(Exception):
    pass


class PlantedInterrupt(KeyboardInterrupt):
    pass


class Note:
    """What is posted."""


def _pick(choices, number):
    return choices[number % len(choices)]


def _point(number):
    return number % 16 * 7 - 5, number // 16 % 16 * 7 - 5


def _lineage(node):
    return [node, *node.traverse_ancestors()]


class World:
    def __init__(self, traits):
        self.scenes = [Scene(), Scene()]
        self.stage = d.Stage(self.scenes[0])
        self.problems, self.departed = [], []
        self.heard = collections.Counter()
        self.dropped = weakref.WeakSet()
        self._plots = []
        self._has_raised = False
        self._modals = []
        self._down = set()
        self._mouse = None
        self.nodes, self.witnesses = [], {}
        for place in range(NODES):
            self.nodes.append(self._new_node(place, traits[place]))
            (self.nodes[place // 3] if place % 2 else self.stage.scene).add(self.nodes[place])
        for priority, bits in zip(_PRIORITIES, traits[NODES:], strict=True):
            self.witnesses[priority] = Witness(self, bits, priority=priority)
        self.witnesses["scene"] = Witness(self, 0, node=self.stage.scene)
        self.stage.events.on(Note, lambda _: self.react(None))
        self.stage.events.on(d.NodeExited, lambda _: self.react(None))
        self.stage.shortcut("Escape", self.react, always=True)

    def _new_node(self, place, traits):
        node = Node(
            f"n{place}",
            shape=None if place == 4 else Rect(0, 0, 45, 45),
            position=(place * 23 % 50, place * 17 % 50),
            focusable=place % 3 != 2,
        )
        self.witnesses[place] = Witness(self, traits, node=node)
        if place < 2:
            self.witnesses[place, "capture"] = Witness(self, traits % 16, node=node, capture=True)
        return node

    # Playing, and checking.

    def play(self, move, a, b, c):
        self._has_raised = False
        self._modals = [modal for modal in self._modals if modal.is_open]
        try:
            getattr(self, move)(a, b, c)
        except (PlantedError, PlantedInterrupt):
            pass
        else:
            assert not self._has_raised, "a callback's exception never reached the caller"
        self._check()

    def plot(self, a, b, c):
        """Have a callback, a few from now, stop its event, raise, or make a move."""
        self._plots.append([a % 12, _pick(MISCHIEF, b), (c, a // 12 + c // 2, b // 3)])
        del self._plots[:-4]

    def react(self, event):
        self.heard[type(event).__name__] += 1
        if not self._plots:
            return
        self._plots[0][0] -= 1
        if self._plots[0][0] >= 0:
            return
        _, move, numbers = self._plots.pop(0)
        if move in ("fail", "interrupt"):
            self._has_raised = True
            raise PlantedError if move == "fail" else PlantedInterrupt
        if move != "stop":
            getattr(self, move)(*numbers)
        elif event is not None:
            event.stop_propagation()

    def _is_shown(self, node):
        lineage = _lineage(node)
        return lineage[-1] is self.stage.scene and all(one.visible for one in lineage)

    def why_deaf(self, node, priority):
        """Return why new input should not reach a place now, if it should not."""
        if node is not None and not self._is_shown(node):
            return "though it is hidden or gone"
        top = next((modal for modal in reversed(self._modals) if modal.is_open), None)
        if top is None or (node is None and priority < 0):
            return None
        # The input that closes a modal stays inside it.
        allowed = [top.node] + [modal.node for modal in self._modals if not modal.is_open]
        if node is not None and any(one in allowed for one in _lineage(node)):
            return None
        return f"outside the modal {top.node}"

    def _check(self):
        stage = self.stage
        assert not self.problems, "\n".join(self.problems)
        while self.departed:
            assert "claim" not in [key[0] for key in self.departed.pop().open]
        modals = [modal.node for modal in self._modals if modal.is_open]
        assert stage.modal is (modals[-1] if modals else None)
        assert all(map(self._is_shown, modals))
        if stage.focused is not None:
            assert self._is_shown(stage.focused)
            assert stage.modal is None or stage.modal in _lineage(stage.focused)
        for witness in self.witnesses.values():
            for (kind, *key), target in witness.open.items():
                if kind in (d.PointerDown, d.DragStart, d.KeyDown, d.ControllerDown):
                    assert tuple(key) in self._down, f"{witness}: {kind} {key} outlived its release"
                if kind in (d.PointerDown, d.DragStart):
                    assert self._is_shown(target), f"{witness}: {target} is still pressed"
                if kind is d.FocusGained:
                    assert target is stage.focused, f"{witness} thinks that {target} has the focus"

    def let_go(self, a, b, c):
        """End all input, by releases or by a blur. Nothing may stay open, and a tap must work."""
        stage = self.stage
        self._plots.clear()
        stage.update(0)
        if self._mouse is not None and stage.events.enabled:
            assert stage.hovered is stage.pick(*self._mouse)
        if a % 2:
            stage.blur()
        else:
            for number in range(len(_KEYS)):
                self.up(number, b, 0)
                self.key_up(number, 0, 0)
                self.unplug(number, 0, 0)
            stage.compose("")
        self._down.clear()
        self.exit(0, 0, 0)
        stage.focused = None
        assert not self.stuck(), self.stuck()
        assert not any(map(stage.is_held, _KEYS))
        for witness in self.witnesses.values():
            witness.is_late = False
        if c % 2:
            self._check_a_tap_works()

    def stuck(self):
        return {witness: witness.open for witness in self.witnesses.values() if witness.open}

    def _check_a_tap_works(self):
        stage, taps = self.stage, []
        stage.events.enabled, stage.cameras = True, []
        while any(modal.is_open for modal in self._modals):
            self.close_modal(0, 0, 0)
        probe = stage.scene.add(Node("probe", shape=Rect(900, 900, 9, 9), global_z_order=9))
        stage.events.on(d.Tap, taps.append, node=probe)
        stage.pointer_down(901, 901, touch_id=7)
        stage.pointer_up(901, 901, touch_id=7)
        probe.detach()
        stage.focused = None
        assert len(taps) == 1

    def survivors(self):
        """Return the nodes and scenes that were dropped and are still alive, once all is let go."""
        self.play("let_go", 0, 0, 1)
        self.play("update", 9, 0, 0)
        gc.collect()
        return list(self.dropped)

    # Input.

    def down(self, a, b, _c):
        touch_id, button = _pick(_POINTERS, a)
        self._down.add((touch_id, button))
        self._mouse = _point(b) if touch_id is None else self._mouse
        self.stage.pointer_down(*_point(b), button=button, touch_id=touch_id)

    def up(self, a, b, _c):
        touch_id, button = _pick(_POINTERS, a)
        self._down.discard((touch_id, button))
        self._mouse = _point(b) if touch_id is None and self._mouse else self._mouse
        self.stage.pointer_up(*_point(b), button=button, touch_id=touch_id)

    def move(self, a, b, _c):
        touch_id, _ = _pick(_POINTERS, a)
        self._mouse = _point(b) if touch_id is None else self._mouse
        self.stage.pointer_move(*_point(b), touch_id=touch_id)

    def click(self, a, b, c):
        self.down(a, b, c)
        self.up(a, b, c)

    def sweep(self, a, b, c):
        self.down(a, b, c)
        self.move(a, c, c)

    def wheel(self, _a, b, _c):
        self._mouse = _point(b)
        self.stage.wheel(*_point(b), 0, 1)

    def cancel(self, a, _b, _c):
        self.stage.pointer_cancel(touch_id=_pick(_POINTERS, a)[0])

    def exit(self, _a, _b, _c):
        self._mouse = None
        self.stage.pointer_exit()

    def blur(self, _a, _b, _c):
        self._down.clear()
        self.stage.blur()

    def key_down(self, a, _b, _c):
        self._down.add((_pick(_KEYS, a),))
        self.stage.key_down(_pick(_KEYS, a))

    def key_up(self, a, _b, _c):
        self._down.discard((_pick(_KEYS, a),))
        self.stage.key_up(_pick(_KEYS, a))

    def text(self, _a, _b, _c):
        self.stage.text("w")

    def compose(self, a, _b, _c):
        self.stage.compose("ka"[: a % 3])

    def pad_down(self, a, b, _c):
        self._down.add((b % 2, _pick(_BUTTONS, a)))
        self.stage.controller_down(_pick(_BUTTONS, a), controller=b % 2)

    def pad_up(self, a, b, _c):
        self._down.discard((b % 2, _pick(_BUTTONS, a)))
        self.stage.controller_up(_pick(_BUTTONS, a), controller=b % 2)

    def stick(self, a, b, _c):
        self.stage.controller_move(d.ControllerAxis.LEFT_X, a % 5 / 2 - 1, controller=b % 2)

    def unplug(self, a, _b, _c):
        self._down -= {(a % 2, button) for button in _BUTTONS}
        self.stage.controller_disconnect(a % 2)

    def update(self, a, _b, _c):
        self.stage.update(a % 10 / 10)

    # Changes.

    def hide(self, a, _b, _c):
        _pick(self.nodes, a).visible = False

    def show(self, a, _b, _c):
        _pick(self.nodes, a).visible = True

    def detach(self, a, _b, _c):
        _pick(self.nodes, a).detach()

    def reparent(self, a, b, _c):
        node, parent = _pick(self.nodes, a), _pick([*self.nodes, *self.scenes], b)
        if node not in _lineage(parent):
            parent.add(node)

    def shift(self, a, b, c):
        node = _pick(self.nodes, a)
        node.position, node.scale = (b % 50, b // 10), _pick([1, 1, 1, 2, 0], c)

    def lift(self, a, b, _c):
        node = _pick(self.nodes, a)
        node.raise_to_top()
        node.global_z_order, node.pass_through, node.clip = b % 7 == 1, b % 7 == 2, b % 7 == 3

    def pause(self, a, b, _c):
        self.stage.events.pause_event_listeners_for_target(_pick(self.nodes, a), b % 2 == 1)

    def resume(self, a, _b, _c):
        self.stage.events.resume_event_listeners_for_target(_pick(self.nodes, a), True)

    def focus(self, a, _b, _c):
        self.stage.focused = _pick([None, *self.stage.tab_order()], a)

    def push_modal(self, a, _b, _c):
        node = _pick(self.nodes, a)
        taken = [modal.node for modal in self._modals if modal.is_open or modal.is_pending]
        if self._is_shown(node) and node not in taken:
            # It is modal before its handle exists, while the presses are being cancelled.
            stand_in = _PendingModal(node, self.stage)
            self._modals.append(stand_in)
            try:
                stand_in.handle = self.stage.push_modal(node)
            finally:
                stand_in.is_pending = False

    def close_modal(self, a, _b, _c):
        modals = [modal for modal in self._modals if modal.handle and modal.is_open]
        if modals:
            _pick(modals[::-1], a // 2 * (a % 2)).handle.close()

    def switch_scene(self, a, _b, _c):
        if a % 3 or self.stage.scene is self.scenes[1]:
            self.stage.scene = _pick(self.scenes, self.stage.scene is self.scenes[0])
        else:
            self.dropped.add(self.scenes[1])
            former, self.scenes[1] = self.scenes[1], Scene()
            for node in former.children:
                self.scenes[1].add(node)

    def switch_dispatcher(self, a, _b, _c):
        self.stage.events.enabled = a % 3 != 0

    def switch_camera(self, a, _b, _c):
        camera = OrthographicCamera(0, 80, 0, 80, viewport=(0, 0, 100, 100))
        self.dropped.add(camera)
        self.stage.cameras = [camera] * (a % 2)

    def replace_node(self, a, b, _c):
        place = a % NODES
        former = self.nodes[place]
        self.dropped.add(former)
        # The former witnesses go on listening, on a node that nothing but the Stage may hold.
        self.nodes[place] = node = self._new_node(place, b)
        with contextlib.ExitStack() as steps:
            steps.callback(former.detach)
            for child in former.children:
                steps.callback(node.add, child)
            steps.callback((former.parent or self.stage.scene).add, node)

    def replace_listeners(self, a, b, _c):
        place = _pick([*range(NODES), *_PRIORITIES], a)
        former = self.witnesses[place]
        self.witnesses[place] = Witness(self, b, node=former.node, priority=former.priority)
        self.witnesses[place].is_late = True
        former.leave()

    def post(self, a, _b, _c):
        self.stage.events.post(Note(), delay=a % 3 / 4)

    def mend(self, a, _b, _c):
        """Undo some damage, or the scene would soon have nothing left to press."""
        self.stage.events.enabled = True
        self.stage.scene = self.scenes[0]
        for node in self.nodes[a % 2 :: 2]:
            node.visible, node.scale = True, 1
            self.stage.events.resume_event_listeners_for_target(node)
            if _lineage(node)[-1] is not self.stage.scene:
                self.stage.scene.add(node)


class _PendingModal:
    def __init__(self, node, stage):
        self.node, self.stage, self.handle, self.is_pending = node, stage, None, True

    @property
    def is_open(self):
        if self.handle is not None:
            return self.handle.is_open
        return self.is_pending and self.stage.modal is self.node
