"""Modals, and switching scenes."""

import pytest
from stage_rig import DRAG, FOCUS, HOVER, KEYS, PRESS, fail

import dispatcher as d
from dispatcher import ControllerButton, Key
from scenegraph import Node, Scene


def test_nothing_outside_a_modal_hears_anything(rig):
    window = rig.box("window", 0, 0, 900, 900)
    dialog = rig.box("dialog", 300, parent=window)
    rig.on(rig.box("card", parent=dialog), d.DragMove, lambda _: None)
    for where in (rig.scene, window, rig.box("front", 0, 0, 900, 900), rig.scene.add(Node()), 1):
        rig.listen(where, object)
        for add in (rig.touch, rig.touches, rig.mouse, rig.keyboard):
            add(where)
    rig.on(window, object, fail, capture=True)
    rig.push_modal(dialog)
    escapes = rig.collect(-1, d.KeyDown)
    rig.heard()
    assert all([rig.click(), rig.pointer_move(9, 9), rig.wheel(5, 5, 0, 1), rig.click(touch_id=1)])
    rig.sweep((305, 5), (5, 5))
    rig.pointer_up(5, 5)
    assert all([rig.press(Key.ESCAPE), rig.text("a"), rig.controller_down(ControllerButton.A)])
    assert rig.heard() == []
    assert [event.key for event in escapes] == [Key.ESCAPE]


def test_a_miss_targets_the_modal_but_neither_hovers_nor_activates_it(rig):
    rig.push_modal(rig.box("dialog", 300, hears=[d.Tap, d.Activate, *HOVER]))
    rig.click()
    assert (rig.heard(), rig.hovered) == (["dialog Tap"], None)


def test_custom_and_typed_events_ignore_a_modal(rig):
    rig.box("world", hears=[int, "tick"])
    rig.push_modal(rig.box("dialog"))
    rig.events.emit(3)
    rig.events.dispatch_custom_event("tick")
    assert rig.heard() == ["world int", "world EventCustom"]


def test_a_modal_closes_what_was_open_outside_it(rig):
    rig.touch(rig.box("a", focusable=True, hears=[*PRESS, *HOVER, *FOCUS, *KEYS]))
    rig.pointer_down(5, 5)
    rig.key_down(Key.W)
    rig.heard()
    rig.push_modal(rig.box("dialog", 300))
    assert rig.heard() == [
        "a cancelled", "a PointerCancel", "a KeyUp", "a FocusLost", "a PointerLeave",
    ]  # fmt: skip


def test_tab_stays_inside_and_the_focus_returns(rig):
    rig.focused = outside = rig.box("outside", focusable=True)
    dialog = rig.box("dialog")
    yes, no = (rig.box(name, parent=dialog, focusable=True) for name in ("yes", "no"))
    with rig.push_modal(dialog) as modal:
        assert (rig.modal, rig.focused, modal.is_open) == (dialog, None, True)
        for expected in (yes, no, yes):
            rig.press(Key.TAB)
            assert rig.focused is expected
        with pytest.raises(ValueError, match="outside the modal"):
            rig.focused = outside
    assert (rig.modal, rig.focused, modal.is_open) == (None, outside, False)


def test_an_arrow_starts_the_focus_inside_a_modal(rig):
    yes = rig.box("yes", parent=rig.box("dialog"), focusable=True)
    rig.push_modal(yes.parent)
    rig.press(Key.DOWN)
    assert rig.focused is yes


def test_the_focus_returns_though_the_dialog_was_focused_before_it_was_pushed(rig):
    opener, dialog = rig.box("opener", focusable=True), rig.box("dialog", 300, focusable=True)

    def open_dialog(_event):
        rig.focused = dialog
        rig.push_modal(dialog)

    rig.on(opener, d.Tap, open_dialog)
    rig.click()
    assert rig.focused is dialog
    dialog.detach()
    assert rig.focused is opener


@pytest.mark.parametrize("order", [(1, 0), (0, 1)])
def test_modals_stack_and_close_in_any_order(rig, order):
    rig.focused = start = rig.box("start", focusable=True)
    nodes = [rig.box(name, focusable=True, hears=[d.Tap]) for name in ("lower", "upper")]
    modals = [rig.push_modal(node) for node in nodes]
    rig.click()
    modals[order[0]].close()
    rig.click()
    modals[order[1]].close()
    modals[order[1]].close()
    assert rig.heard() == ["upper Tap", f"{nodes[order[1]].name} Tap"]
    assert (rig.modal, rig.focused) == (None, start)


def test_a_press_does_not_outlive_its_modal_into_the_one_beneath(rig):
    rig.push_modal(rig.box("lower"))
    upper = rig.box("upper", hears=PRESS[1:])
    rig.touch(upper)
    modal = rig.push_modal(upper)
    rig.pointer_down(5, 5)
    modal.close()
    assert rig.heard() == ["upper began", "upper cancelled", "upper PointerCancel"]


@pytest.mark.parametrize("how", ["hide", "remove"])
def test_a_modal_ends_when_its_node_goes(rig, how):
    rig.focused = button = rig.box("button", focusable=True, hears=[d.Tap])
    layer = rig.box("layer", 300)
    modal = rig.push_modal(rig.box("dialog", parent=layer))
    if how == "hide":
        layer.visible = False
    else:
        layer.detach()
    assert (modal.is_open, rig.focused) == (False, button)
    rig.click()
    assert rig.heard() == ["button Tap"]


@pytest.mark.parametrize("kind", [d.PointerDown, d.PointerUp, d.Tap])
@pytest.mark.parametrize("removes", [False, True])
def test_the_click_that_dismisses_a_modal_does_not_leak(rig, kind, removes):
    for where in (rig.box("behind"), rig.scene, 1):
        rig.listen(where, *PRESS, d.Activate)
        rig.touch(where)
    dialog = rig.box("dialog", 300)
    modal = rig.push_modal(dialog)
    rig.on(dialog, kind, lambda _: dialog.detach() if removes else modal.close())
    rig.click()
    assert (rig.heard(), rig.modal) == ([], None)


def test_the_key_that_dismisses_a_modal_does_not_leak(rig):
    rig.focused = rig.box("opener", focusable=True, hears=[d.Activate, *KEYS])
    rig.listen(-1, d.Activate)
    rig.keyboard(1)
    rig.shortcut("Enter", fail)
    modal = rig.push_modal(rig.box("dialog"))
    rig.on(modal.node, d.KeyDown, lambda _: modal.close())
    rig.press(Key.ENTER)
    assert rig.heard() == []


def test_the_key_that_opens_a_modal_does_not_reach_it(rig):
    dialog = rig.box("dialog", hears=KEYS)
    rig.keyboard(dialog)
    rig.add(-1, d.EventListenerKeyboard(lambda *_: rig.push_modal(dialog)))
    rig.press(Key.ESCAPE)
    assert (rig.heard(), rig.modal) == ([], dialog)


def test_a_drag_goes_on_when_it_closes_its_modal(rig):
    rig.box("ground", 0, 0, 900, 900, hears=[d.Drop])
    modal = rig.push_modal(rig.box("inventory"))
    rig.on(rig.box("sword", parent=modal.node), d.DragStart, lambda _: modal.close())
    rig.sweep((5, 5), (300, 5))
    rig.pointer_up(300, 5)
    assert rig.heard() == ["ground Drop"]


def test_a_drag_is_cancelled_when_its_node_is_moved_out_of_the_modal(rig):
    card = rig.box("card", parent=rig.push_modal(rig.box("dialog")).node, hears=DRAG[2:])
    rig.on(card, d.DragStart, lambda _: rig.scene.attach(card))
    rig.sweep((5, 5), (50, 5))
    assert rig.heard() == ["card DragCancel"]


def test_a_push_that_raises_leaves_no_modal_without_a_handle(rig):
    rig.on(rig.box("a"), d.PointerCancel, fail)
    rig.pointer_down(5, 5)
    with pytest.raises(LookupError):
        rig.push_modal(rig.box("dialog", 300))
    assert rig.modal is None


def test_what_cannot_be_modal_is_refused_by_name(rig):
    dialog = rig.push_modal(rig.box("dialog")).node
    for node, reason in [
        (dialog, "already modal"),
        (rig.box("ghost", visible=False), "hidden"),
        (Node("stray"), "add it to the scene"),
    ]:
        with pytest.raises(ValueError, match=f"{node.name}.*{reason}"):
            rig.push_modal(node)
    assert rig.modal is dialog


@pytest.mark.parametrize("is_in_callback", [False, True])
def test_switching_scenes_closes_everything_and_keeps_fixed_listeners(rig, is_in_callback):
    closings = [d.PointerCancel, d.KeyUp, d.FocusLost, d.PointerLeave]
    menu, events = rig.scene, rig.events
    modal = rig.push_modal(rig.box("a", focusable=True, hears=[*closings, d.Tap]))
    rig.pointer_down(5, 5)
    rig.key_down(Key.W)
    rig.listen(1, d.Tap)
    if is_in_callback:
        events.on("go", lambda _: setattr(rig, "scene", Scene()))
        events.dispatch_custom_event("go")
    else:
        rig.scene = Scene()
    assert rig.heard() == [f"a {kind.__name__}" for kind in closings]
    assert (modal.is_open, rig.focused, rig.hovered, rig.events) == (False, None, None, events)
    rig.pointer_up(5, 5)
    rig.click()
    rig.scene = menu
    rig.click()
    assert rig.heard() == ["+1 Tap", "a Tap", "+1 Tap"]


def test_the_click_that_switches_scenes_does_not_reach_the_new_one(rig):
    level = Scene()
    rig.touch(level.add(Node("player")))
    rig.add(rig.box("play"), d.EventListenerMouse(lambda _: setattr(rig, "scene", level)))
    rig.click()
    assert (rig.scene, rig.heard()) == (level, [])


def test_a_bad_scene_is_refused_and_the_same_scene_changes_nothing(rig):
    rig.box("a", hears=PRESS[1:])
    rig.pointer_down(5, 5)
    other = d.Stage()
    with pytest.raises(ValueError, match="already has a dispatcher"):
        rig.scene = other.scene
    with pytest.raises(TypeError, match="Scene"):
        rig.scene = Node()
    rig.scene = rig.scene
    rig.pointer_up(5, 5)
    assert rig.heard() == ["a PointerUp", "a Tap"]


def test_a_buried_modal_ends_with_its_node_in_each_scene(rig):
    for leave in (lambda node: node.detach(), lambda node: setattr(node, "visible", False)):
        rig.scene = Scene()
        lower, upper = rig.box("lower"), rig.box("upper")
        buried, top = rig.push_modal(lower), rig.push_modal(upper)
        leave(lower)
        assert (buried.is_open, top.is_open) == (False, True)
    rig.scene = Scene()
    assert not top.is_open
