"""The focus, moving it, and activating what has it."""

import pytest
from stage_rig import FOCUS, stop

import dispatcher as d
from dispatcher import ControllerAxis, ControllerButton, Key
from scenegraph import Node


@pytest.fixture
def grid(rig):
    """Nodes named by column and row, added in an order that has nothing to do with their places."""
    names = ["b2", "a1", "c2", "b1", "a2", "c1"]
    return {
        name: rig.box(name, "abc".index(name[0]) * 120, int(name[1]) * 120, focusable=True)
        for name in names
    }


def visit(rig, *chords):
    names = []
    for chord in chords:
        rig.press(*chord if isinstance(chord, tuple) else [chord])
        names.append(rig.focused.name)
    return names


def test_tab_follows_tree_order_round_and_round(rig):
    panel = rig.box("a", 300, focusable=True, z_order=5)
    rig.box("b", parent=panel, focusable=True, z_order=-1)
    rig.box("skipped", parent=rig.box("hidden", visible=False), focusable=True)
    rig.events.pause_event_listeners_for_target(rig.box("paused", focusable=True))
    rig.box("c", focusable=True)
    back = (Key.LEFT_SHIFT, Key.TAB)
    assert visit(rig, *[Key.TAB] * 4, back, back) == list("abcacb")
    assert [node.name for node in rig.tab_order()] == list("abc")


def test_tab_with_nothing_to_focus_is_left_to_the_host(rig):
    assert not rig.press(Key.TAB)


def test_arrows_move_by_direction_and_stop_at_the_edge(rig, grid):
    assert not rig.press(Key.RIGHT)
    rig.focused = grid["a1"]
    keys = [Key.RIGHT, Key.DOWN, Key.RIGHT, Key.RIGHT, Key.UP, Key.LEFT]
    assert visit(rig, *keys) == ["b1", "b2", "c2", "c2", "c1", "b1"]


def test_direction_is_on_screen(rig, grid):
    rig.focused = grid["a1"]
    rig.y_up = True
    rig.scene.scale = (-1, 1)
    assert visit(rig, Key.UP, Key.LEFT) == ["a2", "b2"]


def test_a_node_in_line_beats_a_nearer_one_aside(rig):
    rig.focused = rig.box("start", focusable=True)
    rig.box("aside", 110, 110, focusable=True)
    rig.box("in line", 900, focusable=True)
    assert visit(rig, Key.RIGHT) == ["in line"]


def test_a_held_arrow_keeps_moving(rig, grid):
    rig.focused = grid["a1"]
    rig.key_down(Key.RIGHT)
    rig.key_down(Key.RIGHT)
    assert rig.focused is grid["c1"]


def test_the_dpad_picks_the_first_node_and_the_stick_moves_once_a_push(rig, grid):
    for button, name in [(ControllerButton.DPAD_LEFT, "b2"), (ControllerButton.DPAD_LEFT, "a2")]:
        rig.controller_down(button)
        rig.controller_up(button)
        assert rig.focused is grid[name]
    for value, name in [(0.4, "a2"), (0.9, "b2"), (0.45, "b2"), (1, "b2"), (0, "b2"), (1, "c2")]:
        rig.controller_move(ControllerAxis.LEFT_X, value)
        assert rig.focused is grid[name]
    rig.controller_move(ControllerAxis.LEFT_Y, -1)
    assert rig.focused is grid["c1"]


def test_a_press_focuses_the_nearest_focusable_node_or_clears_the_focus(rig):
    button = rig.box("button", focusable=True, hears=FOCUS)
    rig.box("label", parent=button)
    rig.click()
    rig.click()
    assert rig.focused is button
    rig.click(500, 5)
    assert (rig.heard(), rig.focused) == (["button FocusGained", "button FocusLost"], None)


@pytest.mark.parametrize("how", ["hide the parent", "remove", "unfocusable"])
def test_a_node_that_goes_loses_the_focus_once(rig, how):
    panel = rig.box("panel")
    rig.focused = a = rig.box("a", parent=panel, focusable=True, hears=[*FOCUS, d.Activate])
    {
        "hide the parent": lambda: setattr(panel, "visible", False),
        "remove": a.detach,
        "unfocusable": lambda: setattr(a, "focusable", False),
    }[how]()
    rig.press(Key.ENTER)
    assert (rig.heard(), rig.focused) == (["a FocusGained", "a FocusLost"], None)


def test_reparenting_keeps_the_focus(rig):
    rig.focused = a = rig.box("a", focusable=True, hears=[d.FocusLost])
    rig.box("panel").add(a)
    assert (rig.heard(), rig.focused) == ([], a)


def test_enter_space_and_the_pads_confirm_activate_once_each(rig):
    rig.focused = rig.box("a", focusable=True, hears=[d.Activate])
    for key in (Key.ENTER, Key.ENTER, Key.SPACE, Key.KP_ENTER, Key.LEFT_ALT):
        rig.key_down(key)
    rig.key_up(Key.ENTER)
    rig.key_down(Key.ENTER)
    rig.controller_down(ControllerButton.A)
    assert rig.heard() == ["a Activate"] * 4


@pytest.mark.parametrize("is_cocos", [False, True])
def test_a_stopped_key_neither_navigates_nor_activates(rig, grid, is_cocos):
    rig.focused = rig.listen(grid["a1"], d.Activate)
    if is_cocos:
        rig.add(1, d.EventListenerKeyboard(lambda _, event: event.stop_propagation()))
    else:
        rig.on(1, d.KeyDown, stop)
    for key in (Key.TAB, Key.TAB, Key.RIGHT, Key.ENTER):
        assert rig.key_down(key)
    assert (rig.heard(), rig.focused) == ([], grid["a1"])


@pytest.mark.parametrize("kind", [d.KeyDown, d.ControllerDown, d.PointerDown])
def test_a_listener_that_moves_the_focus_has_the_last_word(rig, grid, kind):
    rig.focused, chosen = grid["a1"], rig.listen(grid["c2"], d.Activate)
    rig.on(grid["a1"], kind, lambda _: setattr(rig, "focused", chosen))
    {
        d.KeyDown: lambda: rig.key_down(Key.ENTER),
        d.ControllerDown: lambda: rig.controller_down(ControllerButton.A),
        d.PointerDown: lambda: rig.pointer_down(5, 125),
    }[kind]()
    assert (rig.heard(), rig.focused) == ([], chosen)


def test_a_dialog_built_in_a_callback_hears_its_focus(rig):
    def build(_event):
        rig.focused = rig.box("passed over", 200, focusable=True, hears=FOCUS)
        rig.focused = rig.box("ok", 200, focusable=True, hears=FOCUS)
        rig.log.append(f"{rig.focused.name} is focused")

    rig.events.on("open", build)
    rig.events.dispatch_custom_event("open")
    assert rig.heard() == ["ok is focused", "ok FocusGained"]


def test_cocos_focus_listeners_hear_every_change_and_a_detached_node_hears_its_loss(rig):
    a, b = rig.box("a", focusable=True), rig.box("b", focusable=True)
    fixed, on_b = [], []
    rig.add(1, d.EventListenerFocus(lambda *change: fixed.append(change)))
    rig.add(b, d.EventListenerFocus(lambda *change: on_b.append(change)))
    rig.focused = a
    rig.focused = b
    b.detach()
    assert fixed == on_b == [(None, a), (a, b), (b, None)]


def test_what_cannot_have_the_focus_is_refused_by_name(rig):
    rig.focused = first = rig.box("first", focusable=True)
    for node, reason in [
        (rig.box("plain"), "not focusable"),
        (rig.box("ghost", focusable=True, visible=False), "hidden"),
        (Node("stray", focusable=True), "not in the scene"),
    ]:
        with pytest.raises(ValueError, match=f"{node.name}.*{reason}"):
            rig.focused = node
    with pytest.raises(TypeError, match="Node"):
        rig.focused = "first"
    assert rig.focused is first


def test_two_nodes_that_fight_for_the_focus_get_an_error_and_leave_the_stage_whole(rig):
    a, b = rig.box("a", focusable=True, hears=FOCUS), rig.box("b", focusable=True)
    with (
        rig.on(a, d.FocusGained, lambda _: setattr(rig, "focused", b)),
        rig.on(b, d.FocusGained, lambda _: setattr(rig, "focused", a)),
        pytest.raises(d.DispatchDepthError, match="focus"),
    ):
        rig.focused = a
    rig.click(500, 5)
    lines = rig.heard()
    assert lines == ["a FocusGained", "a FocusLost"] * (len(lines) // 2)
    assert rig.focused is None
