"""pyglet's own event dispatch, on stand-ins for a window and for controllers."""

import gc
from types import SimpleNamespace

import pytest
from host_display import need_host
from host_scene import BUTTON, HEIGHT, NOWHERE, make_stage, only

from dispatcher import Tap

need_host("pyglet")

import pyglet  # noqa: E402
from pyglet.event import EventDispatcher  # noqa: E402
from pyglet.math import Vec2  # noqa: E402

from dispatcher.adapters.pyglet import PygletAdapter  # noqa: E402


class Window(EventDispatcher):
    event_types = (
        "on_mouse_motion", "on_mouse_drag", "on_mouse_press", "on_mouse_release",
        "on_mouse_scroll", "on_mouse_leave", "on_key_press", "on_key_release", "on_text",
        "on_text_motion", "on_text_motion_select", "on_deactivate",
    )  # fmt: skip

    def click(self, point):
        x, y = point[0], HEIGHT - 1 - point[1]
        kinds = "on_mouse_press", "on_mouse_release"
        return [bool(self.dispatch_event(kind, x, y, 1, 0)) for kind in kinds]


class Pad(EventDispatcher):
    event_types = (
        "on_button_press", "on_button_release", "on_stick_motion", "on_trigger_motion",
        "on_dpad_motion",
    )  # fmt: skip

    def __init__(self, is_open=False):
        self.device, self.is_open = self, is_open

    def open(self):
        self.is_open = True

    def close(self):
        self.is_open = False

    def send(self, kind, *arguments):
        return self.dispatch_event(kind, self, *arguments)


class Manager(EventDispatcher):
    event_types = ("on_connect", "on_disconnect")

    def __init__(self, *pads):
        self.get_controllers = lambda: pads


@pytest.fixture
def stage(log):
    return make_stage(log.append, y_up=True)


@pytest.fixture
def window(stage):
    window = Window()
    PygletAdapter(stage, window, controllers=False)
    gc.collect()
    return window


def test_a_dropped_adapter_tells_the_window_what_was_used(stage, window):
    assert stage.y_up
    assert window.click(BUTTON) == [True, True]
    assert window.click(NOWHERE) == [False, False]


def test_a_handler_set_afterwards_does_not_replace_the_adapters(window, log):
    @window.event
    def on_mouse_press(*_):
        log.append("application")

    window.click(BUTTON)
    assert only(log, "application", "Tap") == ["application", "Tap button 1"]


def test_closing_leaves_the_handlers_as_they_were(stage, log):
    window = Window()
    window.push_handlers(on_mouse_press=lambda *_: log.append("application"))
    adapter = PygletAdapter(stage, window, controllers=False)
    adapter.close()
    adapter.close()
    window.click(BUTTON)
    window.pop_handlers()
    window.click(BUTTON)
    assert log == ["application"]


def test_a_second_keys_text_is_no_repeat_of_the_first(window, log):
    # A Mac sends the text before the press.
    for symbol, text in [(0x77, "w"), (0x64, "d")]:
        window.dispatch_event("on_text", text)
        window.dispatch_event("on_key_press", symbol, 0)
    assert only(log, "Key") == ["KeyDown w", "KeyDown d"]


@pytest.mark.parametrize(("down", "up"), ["!1", "1!", "@q", "q@"])
def test_a_key_that_changes_level_while_held_is_released(stage, window, log, down, up):
    window.dispatch_event("on_key_press", ord("w"), 0)
    window.dispatch_event("on_key_press", ord(down), 0)
    window.dispatch_event("on_key_release", ord(up), 0)
    window.dispatch_event("on_key_release", ord("x"), 0)
    assert only(log, "KeyUp") == [f"KeyUp {down}"]


def test_a_callbacks_exception_reaches_the_loop(stage, window):
    stage.events.on(Tap, lambda _: 1 / 0, once=True)
    with pytest.raises(ZeroDivisionError):
        window.click(BUTTON)
    assert window.click(BUTTON) == [True, True]


def test_controllers_from_plugging_to_unplugging(stage, log):
    first, second = Pad(), Pad()
    manager, window = Manager(first), Window()
    PygletAdapter(stage, window, controllers=manager)
    gc.collect()
    manager.dispatch_event("on_connect", second)
    assert second.is_open
    second.send("on_button_press", "leftshoulder")
    second.send("on_button_press", "paddle1")
    first.send("on_stick_motion", "rightstick", Vec2(0, 0.5))
    first.send("on_trigger_motion", "lefttrigger", 1.0)
    manager.dispatch_event("on_disconnect", second)
    first.send("on_dpad_motion", Vec2(0, 1))
    assert only(log, "Controller") == [
        "ControllerConnected 0",
        "ControllerConnected 1",
        "ControllerDown left_shoulder 1",
        "ControllerMove right_y -0.5 0",
        "ControllerMove left_trigger 1 0",
        "ControllerUp left_shoulder 1",
        "ControllerDisconnected 1",
        "ControllerDown dpad_up 0",
    ]


def test_only_the_controllers_that_it_opened_are_closed(stage, log):
    ours, theirs = Pad(), Pad(is_open=True)
    PygletAdapter(stage, Window(), controllers=Manager(ours, theirs)).close()
    theirs.send("on_button_press", "a")
    assert (ours.is_open, theirs.is_open) == (False, True)
    assert only(log, "ControllerDown") == []


def test_a_controller_that_cannot_be_opened_is_a_warning(stage, log, monkeypatch):
    # The real pyglet.input opens a display.
    monkeypatch.setattr(pyglet, "input", SimpleNamespace(DeviceException=LookupError))

    def refuse():
        raise LookupError("Permission denied")

    locked, window = Pad(), Window()
    locked.open = refuse
    with pytest.warns(RuntimeWarning, match="Permission denied"):
        PygletAdapter(stage, window, controllers=Manager(locked, Pad()))
    assert log == ["ControllerConnected 0"]


def test_swapped_arguments_are_refused(stage):
    with pytest.raises(TypeError, match="takes a Stage first"):
        PygletAdapter(Window(), stage)
    with pytest.raises(TypeError, match="needs a pyglet window"):
        PygletAdapter(stage, None)
    assert not stage.y_up
