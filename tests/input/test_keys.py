"""Keys, text and controllers."""

import pytest
from stage_rig import KEYS, fail, stop

import dispatcher as d
from dispatcher import ControllerAxis, ControllerButton, Key, Modifiers


@pytest.fixture
def field(rig):
    rig.focused = rig.box("field", parent=rig.box("form", hears=KEYS), focusable=True, hears=KEYS)
    rig.listen(rig.focused, d.TextInput)
    return rig.focused


def test_keys_target_the_focus_or_else_the_modal_or_else_the_scene(rig):
    dialog = rig.box("dialog")
    button = rig.box("button", parent=dialog, focusable=True)
    downs, texts = rig.collect(-1, d.KeyDown), rig.collect(-1, d.TextInput)
    used = []
    for change in (bool, lambda: rig.push_modal(dialog), lambda: setattr(rig, "focused", button)):
        change()
        used.append((rig.press(Key.A), rig.text("a")))
    assert [e.target for e in downs] == [e.target for e in texts] == [rig.scene, dialog, button]
    assert used == [(False, False), (True, True), (True, True)]


def test_a_key_is_held_repeats_and_gets_one_up(rig):
    downs, ups = rig.collect(1, d.KeyDown), rig.collect(1, d.KeyUp)
    rig.keyboard(1)
    rig.key_down(Key.W)
    rig.key_down("W")
    assert rig.is_held(Key.W)
    rig.key_up(Key.W)
    rig.key_up(Key.W)
    assert not rig.is_held(Key.W)
    assert [(e.key, e.repeat) for e in downs + ups] == [("w", False), ("w", True), ("w", False)]
    assert rig.heard() == ["+1 pressed", "+1 released"]


def test_modifiers_follow_both_keys_of_a_pair_and_a_blur(rig):
    downs = rig.collect(1, d.KeyDown)
    for key in (Key.LEFT_CTRL, Key.RIGHT_CTRL, Key.LEFT_SHIFT):
        rig.key_down(key)
    rig.key_up(Key.LEFT_CTRL)
    rig.press(Key.S)
    assert downs[-1].modifiers == rig.modifiers == Modifiers.CTRL | Modifiers.SHIFT
    rig.blur()
    assert rig.modifiers == Modifiers.NONE


def test_repeats_and_the_up_go_where_the_down_went(rig):
    a, b = (rig.box(name, focusable=True, hears=KEYS) for name in "ab")
    rig.focused = a
    rig.key_down(Key.W)
    rig.focused = b
    rig.key_down(Key.W)
    a.detach()
    rig.key_up(Key.W)
    assert rig.heard() == ["a KeyDown", "a KeyDown", "a KeyUp"]


@pytest.mark.parametrize("callback", [stop, fail])
def test_nobody_can_keep_an_up_from_those_who_heard_the_down(rig, callback):
    rig.on(-1, d.KeyUp, callback)
    rig.add(-1, d.EventListenerKeyboard(on_key_released=lambda _, event: callback(event)))
    rig.keyboard(rig.listen(1, d.KeyUp))
    rig.key_down(Key.W)
    if callback is stop:
        rig.key_up(Key.W)
    else:
        with pytest.raises(LookupError):
            rig.key_up(Key.W)
    assert rig.heard() == ["+1 pressed", "+1 KeyUp", "+1 released"]


def test_the_player_hears_one_release_when_the_pause_menu_opens(rig):
    rig.keyboard(rig.box("player"))
    rig.key_down(Key.W)
    menu = rig.push_modal(rig.box("menu", hears=KEYS))
    assert not rig.is_held(Key.W)
    rig.key_down(Key.W, repeat=True)
    menu.close()
    rig.key_up(Key.W)
    assert rig.heard() == ["player pressed", "player released"]


@pytest.mark.parametrize("key", [Key.W, Key.SPACE, Key.ENTER, Key.RIGHT])
def test_typing_never_moves_the_player(rig, field, key):
    rig.keyboard(rig.box("player", 200, focusable=True))
    rig.keyboard(rig.listen(1, *KEYS, d.Activate))
    rig.shortcut(key, fail)
    assert rig.is_typing
    assert rig.key_down(key)
    assert not rig.is_held(key)
    assert rig.text("w")
    rig.key_up(key)
    assert rig.heard() == ["field KeyDown", "field TextInput", "field KeyUp"]
    assert rig.focused is field


@pytest.mark.parametrize(
    ("key", "modifiers", "passes"),
    [
        (Key.TAB, Modifiers.NONE, True),
        (Key.ESCAPE, Modifiers.NONE, True),
        (Key.S, Modifiers.CTRL, True),
        (Key.S, Modifiers.META | Modifiers.SHIFT, True),
        (Key.S, Modifiers.SHIFT, False),
        (Key.Q, Modifiers.CTRL | Modifiers.ALT, False),
        (Key.T, Modifiers.CTRL | Modifiers.ALT, True),
    ],
)
@pytest.mark.usefixtures("field")
def test_which_keys_pass_a_text_field(rig, key, modifiers, passes):
    rig.shortcut("Ctrl+Alt+T", lambda: None)
    rig.key_down(key, modifiers=modifiers)
    assert ("form KeyDown" in rig.heard(), rig.is_held(key)) == (passes, passes)


def test_the_key_that_opens_a_field_is_not_typed_into_it(rig):
    chat = rig.box("chat", focusable=True)
    typed = rig.collect(chat, d.TextInput)
    rig.shortcut("T", lambda: setattr(rig, "focused", chat))
    for letter in "tit":
        rig.key_down(letter)
        assert rig.text(letter)
        rig.key_up(letter)
    assert [event.text for event in typed] == ["i", "t"]


@pytest.mark.parametrize("ending", ["commit", "empty", "focus", "blur"])
def test_a_composition_always_ends(rig, field, ending):
    seen = rig.collect(field, d.TextComposition)
    rig.compose("k")
    rig.compose("か", 0)
    {
        "commit": lambda: rig.text("蚊"),
        "empty": lambda: rig.compose(""),
        "focus": lambda: setattr(rig, "focused", None),
        "blur": rig.blur,
    }[ending]()
    assert [(e.text, e.cursor) for e in seen] == [("k", 1), ("か", 0), ("", 0)]


def test_a_controller_button_goes_down_once_and_up_once(rig):
    rig.listen(1, d.ControllerDown, d.ControllerUp)
    seen = []
    rig.add(1, d.EventListenerController(on_key_down=seen.append, on_key_up=seen.append))
    for action in [rig.controller_down] * 2 + [rig.controller_up] * 2:
        action(ControllerButton.X, controller=2)
    assert rig.heard() == ["+1 ControllerDown", "+1 ControllerUp"]
    assert [(e.action, e.button, e.controller) for e in seen] == [
        ("button_down", "x", 2), ("button_up", "x", 2),
    ]  # fmt: skip


def test_an_axis_has_a_dead_zone_and_returns_to_zero(rig):
    moves = rig.collect(1, d.ControllerMove)
    rig.settings.dead_zone = 0.2
    for raw in (0.1, 0.6, 0.6, -7, 0.2, 0.0):
        rig.controller_move(ControllerAxis.RIGHT_X, raw)
    assert [move.value for move in moves] == pytest.approx([0.5, -1, 0])


def test_unplugging_releases_only_that_controller(rig):
    rig.listen(1, d.ControllerUp, d.ControllerMove, d.ControllerDisconnected)
    for controller in (0, 1):
        rig.controller_down(ControllerButton.B, controller=controller)
    rig.controller_move(ControllerAxis.LEFT_TRIGGER, 1)
    rig.heard()
    rig.controller_disconnect(0)
    assert rig.heard() == ["+1 ControllerUp", "+1 ControllerMove", "+1 ControllerDisconnected"]


def test_a_modal_does_not_hide_a_connection(rig):
    seen = rig.collect(1, d.ControllerConnected)
    rig.add(1, d.EventListenerController(on_connected=seen.append))
    rig.push_modal(rig.box("menu"))
    rig.controller_connect(3)
    assert [event.controller for event in seen] == [3, 3]
