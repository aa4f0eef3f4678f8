import gc
import math
import weakref

import pytest
from kit_scenes import box, hear, hear_touches, make_draggable, table

import dispatcher as d
from dispatcher import Key, Modifiers, MouseButton, Stage
from dispatcher.testing import Cause, Unreachable, User
from scenegraph import Node, Rect


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def user(stage):
    return User(stage)


@pytest.fixture
def button(stage):
    return box(stage.scene.add(Node("hud")), "ok", 20, 20, 120, 40)


def test_a_target_is_a_node_a_name_a_path_or_a_point(stage, user, button):
    taps = hear(stage, button)
    for target in (button, "ok", "hud/ok", "/hud/ok", "hud", (80, 40), [80.0, 40.0]):
        assert user.tap(target) == (80, 40)
    assert len(taps) == 7


def test_a_point_is_pressed_even_if_nothing_is_there(stage, user):
    misses = hear(stage, stage.scene)
    user.tap((5, 5))
    user.tap(stage.scene)
    assert len(misses) == 2


def test_an_unknown_name_lists_near_matches(user, button):
    with pytest.raises(LookupError, match=r"called 'Okk'\. Near matches: 'hud/ok'$"):
        user.tap("Okk")
    with pytest.raises(LookupError, match="The scene has: '/hud', 'hud/ok'"):
        user.tap("zebra")


def test_an_ambiguous_name_lists_paths_that_tell_the_nodes_apart(stage, user, button):
    other = box(stage.scene, "ok", 200, 0, 50, 50)
    with pytest.raises(LookupError, match="2 nodes are called 'ok': 'hud/ok', '/ok'"):
        user.tap("ok")
    assert (user.find("/ok"), user.find("hud/ok")) == (other, button)


@pytest.mark.parametrize(
    ("act", "error", "text"),
    [
        (lambda user: user.tap(None), TypeError, "a target must be a node"),
        (lambda user: user.tap((1, 2, 3)), TypeError, "a target must be a node"),
        (lambda user: user.tap((math.nan, 0)), ValueError, "x must be finite"),
        (lambda user: user.tap("ok", button="fourth"), ValueError, "fourth"),
        (lambda user: user.drag("ok"), TypeError, "either to="),
        (lambda user: user.drag("ok", (1, 1), (1, 1)), TypeError, "not both"),
        (lambda user: user.drag("ok", to="nowhere"), LookupError, "nowhere"),
        (lambda user: user.wheel("ok"), ValueError, "must turn"),
        (lambda user: user.pinch("ok", 0), ValueError, "scale must be at least"),
        (lambda user: user.wait(-1), ValueError, "seconds must be at least 0"),
        (lambda user: user.wait("1"), TypeError, "seconds must be a number"),
        (lambda user: user.press(Key.A, "Ctlr+S"), ValueError, "did you mean 'Ctrl'"),
        (lambda user: user.press(13), TypeError, "expected a Key"),
        (lambda user: user.type(b"hi"), TypeError, "text must be a string"),
        (lambda user: user.hold(Key.W), TypeError, r"hold_keys\(Key.W\)"),
    ],
)
def test_bad_arguments_are_refused_before_any_input(stage, user, button, act, error, text):
    sent = []
    stage.watch_input(sent.append)
    with pytest.raises(error, match=text):
        act(user)
    assert sent == []


def test_buttons_and_fingers(stage, user, button):
    taps = hear(stage, button)
    user.tap(button, touch=True)
    assert stage.hovered is None
    user.tap(button, button=MouseButton.RIGHT)
    assert [(tap.button, tap.touch_id) for tap in taps] == [("left", 0), ("right", None)]


@pytest.mark.parametrize("which", [MouseButton.LEFT, MouseButton.RIGHT])
@pytest.mark.parametrize("earlier", [0, 1, 2])
def test_double_tap_counts_one_and_two_whatever_came_before(stage, user, button, which, earlier):
    for _ in range(earlier):
        stage.pointer_down(80, 40, button=which)
        stage.pointer_up(80, 40, button=which)
    taps = hear(stage, button)
    user.double_tap(button, button=which)
    assert [tap.count for tap in taps] == [1, 2]


def test_long_press_follows_the_setting(stage, user, button):
    heard = hear(stage, button, d.Tap, d.LongPress)
    stage.settings.long_press_time = 1.3
    user.long_press(button)
    user.long_press(button, 1.2)
    assert [type(event) for event in heard] == [d.LongPress, d.Tap]


def test_hover_and_wheel(stage, user, button):
    wheels = hear(stage, button, d.Wheel)
    user.hover(button)
    assert stage.hovered is button
    user.wheel(button, dy=-2)
    assert [(wheel.dx, wheel.dy) for wheel in wheels] == [(0, -2)]


@pytest.mark.parametrize("size", [200, 3])
@pytest.mark.parametrize(("scale", "rotation"), [(2, 0), (0.25, 0), (1, 7), (3, -math.pi)])
def test_pinch_adds_up_to_what_was_asked(stage, user, size, scale, rotation):
    pinches = hear(stage, box(stage.scene, "photo", 0, 0, size, size), d.Pinch)
    user.pinch("photo", scale, rotation)
    assert math.prod(pinch.scale for pinch in pinches) == pytest.approx(scale)
    assert sum(pinch.rotation for pinch in pinches) == pytest.approx(rotation, abs=1e-9)


def test_drag_by_and_to():
    stage, log = table()
    user = User(stage)
    user.drag("card", by=(30, -5))
    assert user.find("card").position == pytest.approx((50, 95, 0))
    assert user.drag("card", to="pile") == (340, 160)
    assert log == ["card on pile"]


def test_drag_aims_at_the_part_of_the_zone_that_a_drop_reaches():
    stage, log = table()
    box(stage.scene, "lid", 300, 100, 79, 120)
    assert User(stage).drag("card", to="pile").x == 379.5
    assert log == ["card on pile"]


def test_a_drop_looks_through_the_dragged_node_even_over_a_short_way():
    stage, log = table()
    card = stage.scene.find("card")
    card.shape, card.position = stage.scene.find("pile").shape, (300, 100)
    User(stage).drag(card, to="pile")
    assert log == ["card on pile"]


def test_a_drop_looks_through_the_ancestor_that_takes_the_drag(stage, user):
    zone = box(stage.scene, "dock", 100, 100, 50, 50)
    window = box(stage.scene, "window", 0, 0, 400, 400)
    box(window, "title", 0, 0, 400, 20)
    make_draggable(stage, window)
    drops = hear(stage, zone, d.Drop)
    user.drag("title", to=zone)
    assert [drop.source for drop in drops] == [window]


def test_a_zone_may_appear_when_the_drag_starts():
    stage, log = table()
    pile = stage.scene.find("pile")
    pile.visible = False
    stage.events.on(d.DragStart, lambda _: setattr(pile, "visible", True))
    User(stage).drag("card", to=pile)
    assert log == ["card on pile"]


def test_a_drag_to_a_covered_zone_goes_back_and_is_cancelled():
    stage, log = table()
    card, lid = stage.scene.find("card"), box(stage.scene, "lid", 300, 100, 80, 120)
    ends = hear(stage, card, d.DragEnd, d.DragCancel)
    with pytest.raises(Unreachable, match="cannot drop on pile: lid covers all of it") as caught:
        User(stage).drag(card, to="pile")
    assert caught.value.culprit is lid
    assert (log, [type(end) for end in ends]) == ([], [d.DragCancel])
    assert card.position == pytest.approx((20, 100, 0))


def test_a_stopped_drop_is_reported():
    stage, _ = table()
    stage.events.on(d.Drop, lambda drop: drop.stop_propagation(), priority=-1)
    with pytest.raises(Unreachable, match="cannot drop on pile") as caught:
        User(stage).drag("card", to="pile")
    assert caught.value.cause is Cause.STOPPED


def test_a_cocos_listener_can_be_dragged(stage, user, button):
    began = hear_touches(stage, button, swallows=True)
    assert user.drag(button, to=box(stage.scene, "bin", 300, 0, 20, 20)) == (310, 10)
    assert began == [(80, 40)]


def test_hold_spans_several_steps():
    stage, log = table()
    user = User(stage)
    with user.hold("card") as hold:
        hold.move_by(0, 50)
        user.tap("deal", touch=True)
        with pytest.raises(RuntimeError, match="already held"):
            user.tap("deal")
        hold.move_to("pile")
        assert log == ["deal x1"]
    assert log == ["deal x1", "card on pile"]
    with pytest.raises(RuntimeError, match="has been released"):
        hold.move_by(1, 1)


def test_an_exception_in_a_hold_cancels_the_press(stage, user, button):
    heard = hear(stage, button, d.Tap, d.PointerUp, d.PointerCancel)
    with pytest.raises(KeyError), user.hold(button):
        raise KeyError
    assert [type(event) for event in heard] == [d.PointerCancel]


@pytest.mark.parametrize(
    ("kind", "act"),
    [
        (d.PointerDown, lambda user: user.tap("ok")),
        (d.PointerUp, lambda user: user.double_tap("ok", touch=True)),
        (d.LongPress, lambda user: user.long_press("ok")),
        (d.DragMove, lambda user: user.drag("ok", by=(50, 0))),
        (d.Pinch, lambda user: user.pinch("ok", 2)),
        (d.KeyDown, lambda user: user.press("Ctrl+S")),
        (d.KeyUp, lambda user: user.press("Ctrl+Shift+S")),
        (d.TextInput, lambda user: user.type("A")),
    ],
)
def test_a_listener_that_raises_leaves_nothing_held(stage, user, button, kind, act):
    log = user.record_events()
    node = button if issubclass(kind, d.PointerEvent) else None
    stage.events.on(kind, lambda _: 1 / 0, node=node, once=True)
    with pytest.raises(ZeroDivisionError):
        act(user)
    assert stage.modifiers is Modifiers.NONE
    log.clear()
    stage.blur()
    assert not {"PointerCancel", "DragCancel", "KeyUp"} & set(log.names)
    taps = hear(stage, button)
    user.tap(button)
    assert len(taps) == 1


def keystrokes(stage, act):
    sent = []
    stage.watch_input(sent.append)
    act(User(stage))
    signs = {"key_down": "+", "key_up": "-", "text": "="}
    return " ".join(signs[each.name] + next(iter(each.arguments.values())) for each in sent)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([Key.A, Key.B], "+a -a +b -b"),
        (["Shift+Tab"], "+left_shift +tab -tab -left_shift"),
        ([Key.LEFT_CTRL, Key.S, Key.ENTER], "+left_ctrl +s -s -left_ctrl +enter -enter"),
        (["Ctrl", "Ctrl+Z"], "+left_ctrl +z -z -left_ctrl"),
        ([Key.RIGHT_ALT], "+right_alt -right_alt"),
        (["Esc", " ", "ä"], "+escape -escape +space -space +ä -ä"),
    ],
)
def test_press(stage, keys, expected):
    assert keystrokes(stage, lambda user: user.press(*keys)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a1", "+a =a -a +1 =1 -1"),
        ("A", "+left_shift +a =A -a -left_shift"),
        ("?", "+left_shift +slash =? -slash -left_shift"),
        ("\r\n\t", "+enter -enter +tab -tab"),
        ("日", "+日 =日 -日"),
    ],
)
def test_type(stage, text, expected):
    assert keystrokes(stage, lambda user: user.type(text)) == expected


def test_a_chord_types_nothing(user):
    texts = user.record_events(d.TextInput)
    with user.hold_keys(Key.LEFT_CTRL):
        user.type("s")
    assert texts == []


def test_held_keys_modify_other_actions_and_outlast_chords(stage, user, button):
    taps = hear(stage, button)
    with user.hold_keys(Key.LEFT_SHIFT, Key.W):
        user.press("Shift+A")
        user.tap(button)
        assert stage.is_held(Key.W)
    assert taps[0].modifiers is Modifiers.SHIFT
    assert not stage.is_held(Key.W)


def test_wait_goes_frame_by_frame(stage, user):
    frames = []
    stage.watch_input(lambda action: frames.append(action.arguments["dt"]))
    due = user.record_events(int)
    stage.events.post(7, delay=0.5)
    user.wait(0.5)
    assert (len(frames), sum(frames), due) == (30, pytest.approx(0.5), [7])


def test_record_events_filters_and_stops(stage, user, button):
    with user.record_events(d.Tap, "saved") as some, user.record_events(node="hud") as on_hud:
        user.tap((500, 500))
        user.tap(button, touch=True)
        stage.events.dispatch_custom_event("saved")
        button.detach()
    user.tap((500, 500))
    assert some.names == ["Tap", "Tap", "saved"]
    assert some[1].target is button
    assert [name for name in on_hud.names if "Node" not in name] == [
        "PointerDown", "PointerUp", "Tap", "Activate",
    ]  # fmt: skip
    assert stage.events.listeners() == []


def test_tab_order_and_reachable():
    stage, _ = table()
    user = User(stage)
    box(stage.scene, "lid", 300, 100, 80, 120)
    assert [node.name for node in user.reachable()] == ["deal", "card"]
    assert [node.name for node in user.tab_order()] == ["deal"]
    assert (user.can_reach("lid"), user.can_reach("pile")) == (True, False)


def test_a_user_keeps_no_node_alive(stage, user):
    card = box(stage.scene, "card", 0, 0, 50, 50)
    make_draggable(stage, card)
    user.tap(card)
    user.drag("card", by=(20, 0))
    user.audit()
    gone = weakref.ref(card)
    card.detach()
    del card
    gc.collect()
    assert gone() is None


class Hand(Node):
    """Like a dataclass or a container: equal to others, unhashable, and false when empty."""

    def __eq__(self, other):
        return True

    def __len__(self):
        return 0


def test_nodes_are_told_apart_by_identity(stage, user):
    dialog = stage.scene.add(Hand("dialog", shape=Rect(0, 0, 300, 100), clip=True))
    pile, lid, card = (
        dialog.add(Hand(name, shape=Rect(x, 0, 50, 50)))
        for name, x in [("pile", 0), ("lid", -2), ("card", 100)]
    )
    make_draggable(stage, card)
    drops = hear(stage, pile, d.Drop)
    hear(stage, box(stage.scene, "outside", 0, 0, 1, 1))
    stage.push_modal(dialog)
    (finding,) = user.audit()
    assert finding.node is pile
    assert finding.culprit is lid
    assert [node.name for node in user.reachable()] == ["pile", "card"]
    assert user.hit_map(pile).node_at(10, 10) is lid
    user.drag(card, to=pile)
    assert drops[0].source is card
    with pytest.raises(Unreachable, match=r"covers? all of it"):
        user.tap(pile)
