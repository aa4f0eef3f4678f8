"""Events that no real window under Xvfb can make: fingers, compositions and controllers."""

import ctypes
from pathlib import Path

import pytest
from host_display import need_host
from host_scene import BUTTON, CARD, FIELD, HEIGHT, NOWHERE, WIDTH, only

from dispatcher import Tap

need_host("pygame")

import pygame  # noqa: E402

from dispatcher.adapters.pygame import PygameAdapter  # noqa: E402


@pytest.fixture
def adapter(stage):
    with PygameAdapter(stage) as adapter:
        yield adapter


@pytest.fixture
def feed(adapter):
    return lambda kind, **attributes: adapter.feed(pygame.event.Event(kind, **attributes))


@pytest.fixture
def surface(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield pygame.display.set_mode((WIDTH, HEIGHT))
    pygame.quit()


def click(feed, point, **attributes):
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [feed(kind, pos=point, **{"button": 1, **attributes}) for kind in kinds]


def finger(feed, kind, point, finger_id=7, touch_id=1):
    x, y = point[0] / WIDTH, point[1] / HEIGHT
    return feed(kind, touch_id=touch_id, finger_id=finger_id, x=x, y=y)


def test_the_loop_is_told_what_was_used(feed):
    assert click(feed, BUTTON) == [True, True]
    assert click(feed, NOWHERE) == [False, False]


def test_unknown_events_are_ignored(feed, log):
    kinds = pygame.QUIT, pygame.USEREVENT, pygame.NOEVENT, pygame.ACTIVEEVENT
    assert not any(feed(kind) for kind in kinds)
    assert click(feed, BUTTON, button=19) == [False, False]
    assert not feed(pygame.KEYDOWN, key=pygame.K_UNKNOWN, mod=0)
    assert log == []


def test_a_list_of_events_is_refused(adapter):
    with pytest.raises(TypeError, match="one event"):
        adapter.feed([])


def test_the_wheels_buttons_are_no_presses_but_count_as_used(feed, log):
    assert click(feed, CARD, button=pygame.BUTTON_WHEELUP) == [True, True]
    assert feed(pygame.MOUSEWHEEL, x=0, y=1)
    assert log == ["PointerEnter card", "Wheel card 250,40 0 1"]


@pytest.mark.parametrize(("point", "other"), [(CARD, NOWHERE), (NOWHERE, CARD)])
def test_the_wheels_buttons_in_a_scaled_window_are_where_the_mouse_is(
    surface, feed, monkeypatch, point, other
):
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: (2 * WIDTH, 2 * HEIGHT))
    feed(pygame.MOUSEMOTION, pos=point)
    assert click(feed, other, button=pygame.BUTTON_WHEELUP) == [point == CARD] * 2


def test_a_precise_turn_is_preferred(feed, log):
    feed(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.25, precise_y=1.5, pos=CARD)
    assert only(log, "Wheel") == ["Wheel card 250,40 0.25 1.5"]


def test_a_finger_and_its_mouse_copy_are_one_tap(surface, feed, log):
    assert feed(pygame.MOUSEMOTION, pos=CARD, touch=True)
    assert click(feed, CARD, touch=True) == [True, True]
    assert finger(feed, pygame.FINGERDOWN, CARD)
    assert finger(feed, pygame.FINGERUP, CARD)
    assert log == [
        "PointerDown card 250,40 left finger0",
        "PointerUp card 250,40 left",
        "Tap card 1",
    ]


def test_a_finger_made_from_the_mouse_is_dropped(surface, feed, log):
    assert not finger(feed, pygame.FINGERDOWN, CARD, touch_id=-1)
    assert log == []


def test_fingers_of_two_screens_are_told_apart(surface, feed, log):
    finger(feed, pygame.FINGERDOWN, CARD, touch_id=1)
    finger(feed, pygame.FINGERDOWN, BUTTON, touch_id=2)
    finger(feed, pygame.FINGERMOTION, NOWHERE, touch_id=1)
    assert only(log, "Pointer", "Drag") == [
        "PointerDown card 250,40 left finger0",
        "PointerDown button 50,40 left finger1",
        "DragStart card",
    ]


def test_a_composition_ends_in_text(feed, log):
    click(feed, FIELD)
    assert feed(pygame.TEXTEDITING, text="にほ", start=1, length=0)
    assert feed(pygame.TEXTINPUT, text="日本")
    assert only(log, "Text") == [
        "TextComposition field にほ 1",
        "TextComposition field 0",
        "TextInput field 日本",
    ]


def test_the_key_that_opens_a_field_is_not_typed_into_it(stage, feed, log):
    stage.shortcut("T", lambda: setattr(stage, "focused", stage.scene.find("field")))
    for _ in range(2):
        feed(pygame.KEYDOWN, key=pygame.K_t, mod=0)
        feed(pygame.TEXTINPUT, text="t")
        feed(pygame.KEYUP, key=pygame.K_t, mod=0)
    assert only(log, "Text") == ["TextInput field t"]


def test_a_key_that_a_modal_released_stays_released_while_it_repeats(stage, feed):
    feed(pygame.KEYDOWN, key=pygame.K_w, mod=0)
    stage.push_modal(stage.scene.find("card")).close()
    feed(pygame.KEYDOWN, key=pygame.K_w, mod=0)
    assert not stage.is_held("w")


def test_one_shift_outlasts_the_other(feed, log):
    for key in (pygame.K_LSHIFT, pygame.K_RSHIFT):
        feed(pygame.KEYDOWN, key=key, mod=pygame.KMOD_SHIFT)
    for key in (pygame.K_LSHIFT, pygame.K_RSHIFT):
        feed(pygame.KEYUP, key=key, mod=pygame.KMOD_SHIFT)
    assert only(log, "KeyUp") == ["KeyUp left_shift Shift", "KeyUp right_shift"]


@pytest.mark.parametrize(("only_while_typing", "expected"), [(False, "+"), (True, "-+-+")])
def test_text_input_follows_the_focus(surface, stage, monkeypatch, only_while_typing, expected):
    switches = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switches.append("+"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switches.append("-"))
    with PygameAdapter(stage, text_only_while_typing=only_while_typing):
        stage.focused = stage.scene.find("field")
        stage.focused = None
    assert "".join(switches) == expected


@pytest.mark.parametrize("own", [(0, 0), (250, 20)])
def test_keys_repeat_in_a_field_and_the_applications_setting_is_kept(surface, stage, own):
    pygame.key.set_repeat(*own)
    with PygameAdapter(stage):
        stage.focused = stage.scene.find("field")
        assert pygame.key.get_repeat() == (own if any(own) else (400, 35))
        stage.focused = None
        assert pygame.key.get_repeat() == own
        stage.focused = stage.scene.find("field")
    assert pygame.key.get_repeat() == own


def test_a_controller_that_is_also_a_joystick_is_heard_once(feed, log):
    feed(
        pygame.CONTROLLERAXISMOTION, instance_id=3, axis=pygame.CONTROLLER_AXIS_RIGHTY, value=-32768
    )
    feed(pygame.JOYBUTTONDOWN, instance_id=3, button=2)
    feed(pygame.CONTROLLERBUTTONDOWN, instance_id=3, button=pygame.CONTROLLER_BUTTON_START)
    assert log == ["ControllerMove right_y -1 3", "ControllerDown start 3"]


def test_an_unmapped_joystick_has_a_hat_a_stick_and_four_buttons(feed, log):
    feed(pygame.JOYHATMOTION, instance_id=0, hat=0, value=(0, 1))
    feed(pygame.JOYHATMOTION, instance_id=0, hat=0, value=(0, 0))
    feed(pygame.JOYAXISMOTION, instance_id=0, axis=1, value=0.25)
    feed(pygame.JOYBUTTONDOWN, instance_id=0, button=1)
    assert not feed(pygame.JOYBUTTONDOWN, instance_id=0, button=11)
    assert [line.replace(" button", "") for line in only(log, "Controller")] == [
        "ControllerDown dpad_up 0",
        "ControllerUp dpad_up 0",
        "ControllerMove left_y 0.25 0",
        "ControllerDown b 0",
    ]


@pytest.fixture
def sdl(monkeypatch, surface):
    libraries = list(Path(pygame.__file__).parents[1].glob("pygame*.libs/libSDL2-2*"))
    if not libraries:
        pytest.skip("this pygame does not bring its own SDL as Linux wheels do")
    sdl = ctypes.CDLL(str(libraries[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    pygame.joystick.init()
    return sdl


def test_a_controller_that_was_announced_to_an_earlier_loop_is_heard(sdl, stage, log):
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    pygame.event.get()
    with PygameAdapter(stage) as adapter:
        pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        number = sdl.SDL_JoystickInstanceID(pad)
        sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_Y, 1)
        for event in pygame.event.get():
            adapter.feed(event)
    assert f"ControllerConnected {number}" in log
    assert only(log, "ControllerDown") == [f"ControllerDown y {number}"]


def test_a_controller_that_cannot_be_opened_is_skipped(sdl, stage, monkeypatch):
    def refuse(_index):
        raise pygame.error("permission denied")

    sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    monkeypatch.setattr(pygame.joystick, "Joystick", refuse)
    with pytest.warns(RuntimeWarning, match="permission denied"):
        PygameAdapter(stage).close()


def test_sdls_virtual_controller_from_plugging_to_unplugging(sdl, adapter, log):
    def pump():
        for event in pygame.event.get():
            adapter.feed(event)

    pump()
    log.clear()
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    pump()
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    number = sdl.SDL_JoystickInstanceID(pad)
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_Y, 1)
    pump()
    sdl.SDL_JoystickDetachVirtual(index)
    pump()
    assert only(log, "ControllerConnected", "ControllerDown", "ControllerUp", "ControllerDis") == [
        f"ControllerConnected {number}",
        f"ControllerDown y {number}",
        f"ControllerUp y {number}",
        f"ControllerDisconnected {number}",
    ]


def test_a_callbacks_exception_reaches_the_loop(stage, feed):
    stage.events.on(Tap, lambda _: 1 / 0, once=True)
    with pytest.raises(ZeroDivisionError):
        click(feed, BUTTON)
    assert click(feed, BUTTON) == [True, True]


def test_closing_ends_everything_once(adapter, feed, log):
    feed(pygame.MOUSEBUTTONDOWN, pos=CARD, button=1)
    feed(pygame.KEYDOWN, key=pygame.K_w, mod=0)
    log.clear()
    adapter.close()
    adapter.close()
    assert click(feed, CARD) == [False, False]
    assert log == ["PointerCancel card", "KeyUp w", "PointerLeave card"]
