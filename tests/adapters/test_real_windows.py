"""The same physical actions give the same events in a real window of each host."""

import contextlib
import re

import host_probe
import pytest
from host_display import HOSTS, need_host, wait_until, x_server
from host_scene import BUTTON, CARD, FIELD, HEIGHT, NOWHERE, WIDTH, only

OUTSIDE = (WIDTH + 100, 40)
FENCE = re.compile(r"Key(Down|Up) (\w+ )?f(9|10|12)\b")


class Probe:
    """Drives a window. F12 follows each action, so that all its events are in when F12's are."""

    def __init__(self, window):
        self.window = window
        self.at = window.at
        self.xdotool = window.display.xdotool

    def _until_released(self, key, **options):
        lines = []
        while not (lines and key in lines[-1].split()):
            lines += self.window.read_until("KeyUp", **options)
        return [line for line in lines if not FENCE.match(line)]

    def do(self, *commands):
        for command in commands:
            self.xdotool(command)
        self.xdotool("key F12")
        return self._until_released("f12")

    def focus(self):
        """Give the window the keyboard, and return what is heard until it has taken it."""
        self.xdotool(f"windowfocus --sync {self.window.id}")
        heard = []

        def hears_a_key():
            self.xdotool("key F10")
            with contextlib.suppress(TimeoutError):
                heard.extend(self._until_released("f10", patience=2))
                return True

        wait_until(hears_a_key, "the focus")
        return heard + self.do()


@contextlib.contextmanager
def open_probe(display, host, *arguments, place="50 50"):
    need_host(host)
    with display.window(host_probe.__file__, host, *arguments) as window:
        display.xdotool(f"windowmove {window.id} {place}")
        probe = Probe(window)
        probe.focus()
        yield probe


@pytest.fixture(scope="module", params=HOSTS)
def host(request):
    return request.param


@pytest.fixture(scope="module")
def shared_probe(host):
    with x_server() as display, open_probe(display, host) as probe:
        yield probe


@pytest.fixture
def probe(shared_probe):
    shared_probe.do(shared_probe.at(NOWHERE), "key F9")
    return shared_probe


def test_a_click_hovers_presses_focuses_and_taps(probe):
    assert probe.do(probe.at(BUTTON), "click 1") == [
        "PointerEnter button",
        "PointerDown button 50,40 left",
        "FocusGained button",
        "PointerUp button 50,40 left",
        "Tap button 1",
    ]


def test_a_double_click_is_two_presses(probe):
    lines = probe.do(probe.at(CARD), "click --repeat 2 --delay 20 1")
    press = ["PointerDown card 250,40 left", "PointerUp card 250,40 left"]
    assert lines == ["PointerEnter card", *press, "Tap card 1", *press, "Tap card 2"]


@pytest.mark.parametrize(
    ("number", "name"), [(2, "middle"), (3, "right"), (8, "back"), (9, "forward")]
)
def test_buttons(probe, number, name):
    assert only(probe.do(probe.at(CARD), f"click {number}"), "PointerDown", "PointerUp") == [
        f"PointerDown card 250,40 {name}",
        f"PointerUp card 250,40 {name}",
    ]


@pytest.mark.parametrize(("number", "turn"), [(4, "0 1"), (5, "0 -1"), (6, "-1 0"), (7, "1 0")])
def test_a_notch_is_one_turn_and_no_press(probe, number, turn):
    lines = probe.do(probe.at(CARD), f"click {number}")
    assert lines == ["PointerEnter card", f"Wheel card 250,40 {turn}"]


@pytest.mark.parametrize(
    ("key", "name"),
    [("Shift_L", "Shift"), ("Control_L", "Ctrl"), ("Alt_L", "Alt"), ("Super_L", "Meta")],
)
def test_the_mouse_carries_modifiers(probe, key, name):
    lines = probe.do(probe.at(CARD), f"keydown {key} click 1 click 4 keyup {key}")
    assert only(lines, "PointerDown", "Wheel") == [
        f"PointerDown card 250,40 left {name}",
        f"Wheel card 250,40 0 1 {name}",
    ]


def test_a_drag_goes_on_outside_the_window(probe):
    lines = probe.do(probe.at(CARD), "mousedown 1", probe.at((300, 90)))
    lines += probe.do(probe.at(OUTSIDE))
    lines += probe.do("mouseup 1")
    assert only(lines, "Drag", "Tap", "PointerCancel") == ["DragStart card", "DragEnd card 500,40"]


def test_leaving_the_window_ends_hover(probe):
    assert probe.do(probe.at(BUTTON)) == ["PointerEnter button"]
    assert probe.do(probe.at(OUTSIDE)) == ["PointerLeave button"]
    assert probe.do(probe.at((60, 30))) == ["PointerEnter button"]


def test_named_keys(probe):
    # xdotool takes a number as a key code, and presses no modifier to reach it.
    keys = {
        "a": "a", "7": "7", "space": "space", "Return": "enter", "Escape": "escape",
        "BackSpace": "backspace", "Delete": "delete", "Insert": "insert", "Home": "home",
        "End": "end", "Prior": "page_up", "Next": "page_down", "Left": "left", "Up": "up",
        "F1": "f1", "minus": "minus", "equal": "equal", "comma": "comma", "slash": "slash",
        "bracketleft": "left_bracket", "grave": "grave", "Menu": "menu", "Pause": "pause",
        "KP_Enter": "kp_enter", "KP_Add": "kp_plus", "87": "kp_1", "91": "kp_period",
    }  # fmt: skip
    lines = only(probe.do(f"key {' '.join(keys)}"), "Key")
    heard = [(line.split()[0], line.split()[-1]) for line in lines]
    assert heard == [(kind, name) for name in keys.values() for kind in ("KeyDown", "KeyUp")]


@pytest.mark.parametrize(
    ("code", "key", "name"),
    [
        (50, "left_shift", "Shift"), (62, "right_shift", "Shift"), (37, "left_ctrl", "Ctrl"),
        (105, "right_ctrl", "Ctrl"), (64, "left_alt", "Alt"), (108, "right_alt", "Alt"),
        (133, "left_meta", "Meta"), (134, "right_meta", "Meta"),
    ],
)  # fmt: skip
def test_a_modifier_counts_from_its_own_down_to_its_own_up(probe, code, key, name):
    assert probe.do(f"key {code}") == [f"KeyDown {key} {name}", f"KeyUp {key}"]


@pytest.mark.parametrize(("code", "key"), [(10, "1"), (61, "slash"), (38, "a")])
def test_a_key_keeps_its_name_whatever_shift_does(probe, code, key):
    for _ in range(2):
        lines = probe.do(f"keydown 50 keydown {code} keyup 50 keyup {code}")
        assert only(lines, "Key") == [
            "KeyDown left_shift Shift",
            f"KeyDown {key} Shift",
            "KeyUp left_shift",
            f"KeyUp {key}",
        ]


def test_tab_and_shift_tab_move_the_focus(probe):
    lines = probe.do("key Tab Tab shift+Tab")
    assert only(lines, "Focus", "Text") == [
        "FocusGained button",
        "FocusGained field",
        "FocusGained button",
    ]


def test_only_typed_characters_are_text(probe):
    probe.do(probe.at(FIELD), "click 1")
    lines = probe.do("key H i exclam Return BackSpace Delete ctrl+s ctrl+1 alt+x super+x 1")
    assert only(lines, "Text") == [f"TextInput field {character}" for character in "Hi!1"]


@pytest.mark.parametrize("key", ["w", "BackSpace"])
def test_a_held_key_repeats_and_is_released_once(probe, key):
    probe.xdotool(f"keydown {key}")
    lines = probe.window.read_until("KeyDown", count=4)
    first, *repeats, last = only(lines + probe.do(f"keyup {key}"), "Key")
    assert (first, last) == (f"KeyDown {key.lower()}", f"KeyUp {key.lower()}")
    assert set(repeats) == {f"KeyDown {key.lower()} repeat"}


def test_losing_the_focus_releases_everything_once(probe, host):
    with open_probe(probe.window.display, host, place="700 450") as other:
        probe.focus()
        probe.do(probe.at(CARD), "mousedown 1", "keydown w")
        probe.xdotool(f"windowfocus --sync {other.window.id}")
        lines = probe.window.read_until("KeyUp w")
        probe.xdotool("keyup w mouseup 1")
        lines += probe.focus()
    assert sorted(only(lines, "Pointer", "Tap", "KeyUp")) == ["KeyUp w", "PointerCancel card"]
    assert only(probe.do("key w"), "Key") == ["KeyDown w", "KeyUp w"]


def test_a_german_keyboard(display, host):
    display.run("setxkbmap", "de")
    try:
        with open_probe(display, host) as probe:
            # xdotool's first key makes the server announce the layout again.
            display.run("setxkbmap", "de")
            probe.do(probe.at(FIELD), "click 1")
            # Z, Ä, the dead acute and E, AltGr with Q; then 2 with a Shift that is let go early.
            lines = probe.do("key 29 48 21 26 108+24", "keydown 50 keydown 11 keyup 50 keyup 11")
    finally:
        display.run("setxkbmap", "us")
    typed = "".join(line.split()[-1] for line in only(lines, "TextInput"))
    # Whether pyglet applies a dead key depends on the desktop's input method.
    assert (typed.replace("e", "é") if host == "pyglet" else typed) == 'zäé@"'
    downs, ups = ([line.split()[2] for line in only(lines, kind)] for kind in ("KeyDown", "KeyUp"))
    assert downs[0] == "z"
    assert sorted(downs) == sorted(ups)


@pytest.mark.parametrize("scaled_host", ["pygame", "pyglet", "qt"])
def test_a_scaled_window_reports_the_points_that_it_draws_in(display, scaled_host):
    with open_probe(display, scaled_host, 2) as probe:
        probe.xdotool(f"windowsize {probe.window.id} {2 * WIDTH} {2 * HEIGHT}")
        probe.window.scale = 2
        probe.do(probe.at(NOWHERE))
        lines = probe.do(probe.at(CARD), "click 1 click 4")
    assert only(lines, "PointerDown", "Wheel") == [
        "PointerDown card 250,40 left",
        "Wheel card 250,40 0 1",
    ]
