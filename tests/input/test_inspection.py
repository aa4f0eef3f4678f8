"""What a Stage tells tools: `survey`, `rehearse` and `watch_input`."""

import math

import pytest
from stage_rig import HOVER, PRESS, Rig

import dispatcher as d
from dispatcher import ControllerAxis, ControllerButton, Key, MouseButton, Skip
from scenegraph import Layers, OrthographicCamera


def surveyed(rig):
    return [(s.node.name, s.obstacle, s.culprit and s.culprit.name) for s in rig.survey(5, 5)]


def test_a_survey_names_what_keeps_each_node_from_the_pointer(rig):
    rig.box("covered")
    rig.box("clipped", -50, parent=rig.box("frame", 50, clip=True))
    rig.box("target")
    rig.box("ghost", -500, parent=rig.box("closet", 500, visible=False))
    rig.box("glow", -500, parent=rig.box("effects", 500, pass_through=True))
    assert surveyed(rig) == [
        ("glow", Skip.PASS_THROUGH, "effects"),
        ("ghost", Skip.HIDDEN, "closet"),
        ("target", None, None),
        ("clipped", Skip.CLIPPED, "frame"),
        ("covered", Skip.COVERED, "target"),
    ]


def test_a_survey_knows_modals_and_layers(rig):
    rig.cameras = [OrthographicCamera(0, 400, 0, 400, viewport=(0, 0, 400, 400))]
    rig.box("outside")
    dialog = rig.box("dialog", 200)
    rig.box("unseen", -200, parent=dialog).layers = Layers(4)
    rig.push_modal(dialog)
    assert surveyed(rig) == [
        ("unseen", Skip.WRONG_LAYER, "unseen"), ("outside", Skip.OUTSIDE_MODAL, "dialog"),
    ]  # fmt: skip


def test_a_rehearsal_shows_the_turns_of_a_click(rig):
    rig.touch(rig.box("behind"))
    rig.box("button", hears=[d.Tap])
    turns = rig.rehearse(5, 5).turns
    assert [(turn.node.name, turn.skipped) for turn in turns] == [
        ("behind", Skip.COVERED), ("button", None),
    ]  # fmt: skip


def test_rehearsing_between_any_two_actions_changes_nothing():
    def play(between):
        rig = Rig()
        for name, x in [("a", 0), ("b", 200)]:
            node = rig.box(name, x, focusable=True, hears=[*PRESS, *HOVER, d.FocusGained])
            rig.on(node, d.Tap, lambda tap: rig.log.append(tap.count))
            rig.on(node, d.PointerDown, lambda _: rig.log.append("once"), once=True)
            for add in (rig.touch, rig.touches, rig.mouse):
                add(node)
        with rig.events.trace() as trace:
            for action in [rig.pointer_move, *[rig.pointer_down, rig.pointer_up] * 2]:
                between(rig)
                action(5, 5)
                rig.update(0)
        return rig.heard(), len(trace.entries)

    assert play(lambda rig: [rig.rehearse(x, 5) for x in (5, 205)]) == play(lambda rig: None)


def test_a_rehearsal_is_refused_inside_a_callback(rig):
    rig.on(1, d.Tap, lambda _: rig.rehearse(5, 5))
    with pytest.raises(RuntimeError, match="inside a callback"):
        rig.click()


def test_watched_input_replays_to_the_same_events():
    def build():
        rig = Rig()
        rig.on(rig.box("a", focusable=True), d.Tap, lambda _: (rig.text("own"), rig.update(0.3)))
        rig.listen(rig.scene, d.LongPress)
        rig.on(-1, object, lambda event: rig.log.append(repr(event)))
        return rig

    rig, actions = build(), []
    unwatch = rig.watch_input(actions.append)
    rig.click(button=MouseButton.RIGHT)
    rig.sweep((5, 5), (6, 6), touch_id=0)
    rig.update(0.1)
    rig.pointer_cancel(touch_id=0)
    rig.wheel(5, 5, 0, 1, modifiers=d.Modifiers.CTRL)
    rig.press(Key.LEFT_SHIFT, Key.A)
    rig.compose("k")
    rig.text("a")
    rig.controller_connect(1)
    rig.controller_down(ControllerButton.A, controller=1)
    rig.controller_up(ControllerButton.A, controller=1)
    rig.controller_move(ControllerAxis.LEFT_X, 1)
    rig.controller_disconnect()
    rig.pointer_exit()
    with pytest.raises(ValueError, match="finite"):
        rig.pointer_down(math.nan, 0)
    rig.blur()
    unwatch()
    rig.update(0)
    twin = build()
    for action in actions:
        getattr(twin, action.name)(**action.arguments)
    assert twin.heard() == rig.heard()
    assert actions[-1] == d.InputAction("blur", {})
