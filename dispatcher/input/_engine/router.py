"""The Stage's parts, and the one place where they are brought in line with the scene.

A change is *noticed* at once, which only sets marks. The events that follow from the marks are
sent by `work`, when no dispatch is running.
"""

from typing import Any, Final, final

from dispatcher.core._engine.engine import Engine, Watcher, free_scene
from dispatcher.core._engine.guard import Faults
from dispatcher.input._engine.controllers import Controllers
from dispatcher.input._engine.courier import Courier, Pointer, attempt
from dispatcher.input._engine.focus import Focus
from dispatcher.input._engine.gestures import Gestures
from dispatcher.input._engine.holds import Holds
from dispatcher.input._engine.hover import Hover
from dispatcher.input._engine.keyboard import Keyboard
from dispatcher.input._engine.modals import Layer, Modals
from dispatcher.input._engine.pointers import Pointers
from dispatcher.input._engine.press import LEFT
from dispatcher.input._engine.steps import Call, Step
from dispatcher.input._engine.view import View
from scenegraph._engine import tree
from scenegraph._engine.bulk import record_of
from scenegraph._engine.naming import describe
from scenegraph._engine.numbers import finite


@final
class Router(Watcher):
    def __init__(self, engine: Engine, settings: Any) -> None:
        super().__init__()
        self.engine: Final = engine
        self.view: Final = View(engine)
        self.courier: Final = Courier(engine, self.view, settings)
        self.modals: Final = Modals(self.courier)
        self.focus: Final = Focus(self.courier, self.modals)
        self.hover: Final = Hover(self.courier)
        self.gestures: Final = Gestures(self.courier, self.focus)
        self.pointers: Final = Pointers(self.courier, self.gestures, self.hover)
        self.holds: Final = Holds()
        self.keyboard: Final = Keyboard(self.courier, self.focus, self.holds)
        self.controllers: Final = Controllers(self.courier, self.focus, self.holds)
        self._hover_is_due = False
        self._is_rechecking_hover = False
        engine.viewer = self.view
        engine.watcher = self

    def perform(self, step: Step) -> bool:
        """Take a step, all of whose events count as one outermost dispatch."""
        guard, scene, faults = self.engine.guard, self.engine.registry.scene, Faults()
        version, is_used = scene.version, False
        guard.enter(None)
        try:
            is_used = step.take(self, faults)
        except BaseException as error:
            faults.keep(error)
        finally:
            guard.leave_scope()
        if scene.version != version and not self.hover.is_current():
            self.recheck_hover_afterwards()
        # Another thread may have begun a dispatch since, and will then do the work.
        if (guard.has_work or faults.first is not None) and guard.depth == 0:
            self.engine.finish(faults)
        faults.release()
        return is_used

    def _mark(self) -> None:
        self.has_work = self.engine.guard.has_work = True

    def recheck_hover_afterwards(self) -> None:
        # A node that moves away when entered would otherwise flicker without end; `update` will do.
        if self.hover.is_in_window and not self._is_rechecking_hover:
            self._hover_is_due = True
            self._mark()

    def notice(self) -> None:
        self.view.forget()
        self.hover.forget_others()
        self.gestures.taps.notice()
        if not self.engine.enabled:
            self.doom_input()
        if self.modals.stack:
            for layer in self.modals.notice():
                self._end_modal(layer)
        self.focus.notice()
        if self.pointers.presses and self.pointers.notice():
            self._mark()
        if self.engine.guard.depth > 0 or self.hover.has_lost_its_node():
            self.recheck_hover_afterwards()

    def doom_input(self) -> None:
        """Mark every press to be cancelled, and everything held to be released."""
        self.pointers.doom()
        self.holds.doom()
        self.gestures.taps.break_sequence()
        self._mark()

    def work(self) -> None:
        self.perform(Call(self._send_what_is_due))

    def _send_what_is_due(self, faults: Faults) -> bool:
        self.has_work = self.engine.is_sealed = False
        if self._confine() and self.modals.stack:
            # What was pressed in the former top modal may lie outside the one beneath it.
            self.pointers.notice()
            attempt(faults, self.engine.touches.cancel_inactive)
        if self.pointers.presses:
            self.pointers.cancel_marked(faults)
        if self.holds.held:
            self.holds.release_marked(faults)
            self.keyboard.follow_focus(faults)
        if self.focus.is_unannounced():
            self.focus.announce(faults)
        if self._hover_is_due and not self.has_work:
            self._hover_is_due = False
            self._is_rechecking_hover = True
            attempt(faults, self.hover.recheck, faults)
        return False

    def _confine(self) -> bool:
        """Let input reach what the modals now allow, and return whether that has changed."""
        if self.modals.top() is self.engine.registry.scene.region:
            return False
        # A press that has dismissed a modal must not go on to tap what lay behind it.
        self.pointers.spend()
        self.modals.confine()
        return True

    def finished(self) -> None:
        self._is_rechecking_hover = False

    def give_up(self) -> None:
        # `has_work` stays, so that the next action or update closes what is still open.
        self.focus.give_up()
        self.engine.is_sealed = self._hover_is_due = False

    def set_focus(self, node: object) -> None:
        record = None if node is None else record_of(node, "what is focused")
        reason = None if record is None else self.focus.why_not(record)
        if record is not None and reason is not None:
            raise ValueError(f"cannot focus {describe(record)}: {reason}")
        self.focus.request(record)
        self.engine.request_work()

    def push_modal(self, node: object) -> Layer:
        record = record_of(node, "a modal")
        self.modals.check_can_push(record)
        former = self.focus.wanted
        if former is not None and tree.is_within(former, record):
            # One callback may focus a dialog's field and then push the dialog.
            former = self.focus.announced()
        layer = Layer(self, record, former)
        self.modals.push(layer)
        self.engine.is_sealed = self.engine.guard.depth > 0
        self.doom_input()
        self._hover_is_due = True
        faults = Faults()
        attempt(faults, self.engine.settle)
        if faults.first is not None:
            # The caller will get no handle, and so could never close it.
            attempt(faults, layer.close)
        faults.release()
        return layer

    def close_modal(self, layer: Layer) -> None:
        self._end_modal(layer)
        self.engine.request_work()

    def _end_modal(self, layer: Layer) -> None:
        was_top = layer is self.modals.stack[-1]
        former_focus = self.modals.remove(layer)
        if was_top:
            self.focus.request(former_focus)
        self._hover_is_due = True
        self._mark()

    def switch_scene(self, scene: object) -> None:
        if scene is self.engine.registry.scene.root.node:
            return
        self.engine.switch_scene(free_scene(scene))
        self.doom_input()
        self._hover_is_due = True
        self.engine.settle()

    def rehearse(self, x: object, y: object, trace: Any) -> None:
        engine = self.engine
        pointer = Pointer(finite(x, "x"), finite(y, "y"), LEFT, None)
        if engine.guard.is_busy():
            raise RuntimeError("cannot rehearse a click from inside a callback")
        engine.guard.claim_thread()
        traces, engine.traces, engine.is_rehearsing = engine.traces, [trace], True
        try:
            press = self.pointers.begin(pointer)
            self.pointers.route_down(press)
            if press.is_live():
                self.gestures.taps.tap(press, self.view.look(pointer.x, pointer.y).hit)
        finally:
            engine.traces, engine.is_rehearsing = traces, False
