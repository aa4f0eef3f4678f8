"""A closing event goes to the places that the opening one reached, and to no others."""

import pytest
from stage_rig import FOCUS, KEYS, fail, stop

import dispatcher as d
from dispatcher import Key, Skip


def nest(rig, *names):
    """Return boxes that lie one inside another, outermost first."""
    nodes = []
    for name in names:
        nodes.append(rig.box(name, parent=nodes[-1] if nodes else None))
    return nodes


def capture(rig, node, kind):
    rig.on(node, kind, lambda _: rig.log.append(f"{node.name} captures"), capture=True)


def test_a_node_that_was_paused_for_the_down_is_left_out_of_the_up(rig):
    window, panel, button = nest(rig, "window", "panel", "button")
    for node in (rig.scene, window, panel, button):
        rig.listen(node, d.PointerUp)
    for node in (window, panel, button):
        capture(rig, node, d.PointerUp)
    rig.events.pause_event_listeners_for_target(panel)
    rig.pointer_down(5, 5)
    rig.events.resume_event_listeners_for_target(panel)
    rig.pointer_up(5, 5)
    assert rig.heard() == [
        "window captures", "button captures",
        "button PointerUp", "window PointerUp", "scene PointerUp",
    ]  # fmt: skip


def test_a_node_whose_down_listener_was_disabled_is_left_out_of_the_up(rig):
    panel, button = nest(rig, "panel", "button")
    rig.listen(panel, d.PointerUp)
    rig.listen(button, d.PointerUp)
    rig.on(button, d.PointerDown, fail).enabled = False
    rig.pointer_down(5, 5)
    with rig.events.trace() as trace:
        rig.pointer_up(5, 5)
    assert rig.heard() == ["panel PointerUp"]
    assert [(turn.node, turn.skipped) for turn in trace.turns] == [
        (button, Skip.UNOPENED),
        (panel, None),
    ]


def test_a_down_that_the_scene_stops_owes_positive_priorities_nothing(rig):
    nest(rig, "window", "panel", "button")
    rig.on(rig.scene, d.PointerDown, stop)
    for where in (-1, rig.scene, 1):
        rig.listen(where, d.PointerUp)
    rig.click()
    assert rig.heard() == ["-1 PointerUp", "scene PointerUp"]


def test_under_a_modal_the_up_ends_at_the_modal(rig):
    dialog, *_ = nest(rig, "dialog", "page", "row", "button")
    for where in (-1, dialog, rig.scene, 1):
        rig.listen(where, d.PointerUp)
    rig.push_modal(dialog)
    rig.click()
    assert rig.heard() == ["-1 PointerUp", "dialog PointerUp"]


def test_under_a_modal_a_stopped_down_still_limits_the_up(rig):
    dialog, button = nest(rig, "dialog", "button")
    rig.on(button, d.PointerDown, stop)
    for node in (dialog, button):
        rig.listen(node, d.PointerUp)
    rig.push_modal(dialog)
    rig.click()
    assert rig.heard() == ["button PointerUp"]


def test_a_down_that_raises_is_closed_only_as_far_as_it_got(rig):
    panel, button = nest(rig, "panel", "button")
    rig.on(button, d.PointerDown, fail)
    for node in (panel, button):
        rig.listen(node, d.PointerUp, d.PointerCancel)
    with pytest.raises(LookupError, match="planted"):
        rig.pointer_down(5, 5)
    rig.blur()
    assert rig.heard() == ["button PointerCancel"]


def test_a_close_that_raises_is_blamed_on_its_own_node(rig):
    panel, button = nest(rig, "panel", "button")
    rig.on(button, d.PointerCancel, fail)
    rig.listen(panel, d.PointerCancel)
    rig.pointer_down(5, 5)
    with pytest.raises(LookupError) as raised:
        rig.blur()
    (note,) = raised.value.__notes__
    assert note.endswith("panel/button")
    assert rig.heard() == ["panel PointerCancel"]


@pytest.mark.parametrize("stopper", ["panel", "button"])
def test_an_up_that_is_stopped_on_its_way_down_is_a_cancel_and_no_tap(rig, stopper):
    panel, button = nest(rig, "panel", "button")
    rig.listen(button, d.PointerUp, d.PointerCancel, d.Tap)
    rig.on(panel if stopper == "panel" else button, d.PointerUp, stop, capture=True)
    ups = rig.collect(-1, d.PointerUp)
    rig.click()
    assert rig.heard() == ["button PointerCancel"]
    assert [up.is_stopped for up in ups] == [True]


def test_a_declined_drag_is_cancelled_for_those_it_passed_on_its_way_down(rig):
    card = rig.box("card", hears=[d.DragCancel])
    capture(rig, card, d.DragCancel)
    rig.on(card, d.DragStart, lambda start: start.decline())
    rig.sweep((5, 5), (50, 5))
    assert rig.heard() == ["card captures"]


def test_a_text_field_hears_a_typed_key_go_up_without_listening_for_its_down(rig):
    rig.focused = rig.box("field", focusable=True, hears=[d.TextInput, d.KeyUp])
    rig.listen(rig.scene, d.KeyUp)
    rig.press(Key.A)
    assert rig.heard() == ["field KeyUp"]


def test_a_hidden_node_hears_the_up_of_its_key_but_no_repeat(rig):
    ship = rig.focused = rig.box("ship", focusable=True, hears=KEYS)
    rig.key_down(Key.A)
    ship.visible = False
    rig.key_down(Key.A)
    rig.key_up(Key.A)
    assert rig.heard() == ["ship KeyDown", "ship KeyUp"]


def test_focus_that_was_gained_while_the_dispatcher_was_off_is_lost_in_silence(rig):
    field = rig.box("field", focusable=True)
    for where in (-1, field, rig.scene, 1):
        rig.listen(where, *FOCUS)
    for node in (rig.scene, field):
        capture(rig, node, d.FocusLost)
    rig.events.enabled = False
    rig.focused = field
    rig.events.enabled = True
    rig.focused = None
    assert rig.heard() == []
