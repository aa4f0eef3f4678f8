import pickle

import pytest
from kit_scenes import box, hear, hear_touches

import dispatcher as d
from dispatcher import Skip, Stage
from dispatcher.testing import Cause, Unreachable, User
from scenegraph import Node, OrthographicCamera, Rect, Scene


class World:
    def __init__(self):
        self.stage = Stage()
        self.user = User(self.stage)
        self.scene, self.events = self.stage.scene, self.stage.events
        self.panel = box(self.scene, "panel", 0, 0, 200, 100)
        self.deal = box(self.panel, "deal", 20, 20, 120, 40)
        self.taps = []
        self.listener = self.events.on(d.Tap, self.on_deal, node=self.deal)

    def on_deal(self, tap):
        self.taps.append(tap)

    def toast(self, **keywords):
        return box(self.scene, "toast", 0, 0, 300, 80, **keywords)

    def camera(self):
        camera = OrthographicCamera(0, 400, 0, 300, -1, 1)
        camera.viewport = (0, 0, 400, 300)
        self.stage.cameras = [camera]
        return camera


@pytest.fixture
def world():
    return World()


def stop(event):
    event.stop_propagation()


def changed(node, **values):
    for name, value in values.items():
        setattr(node, name, value)
    return node


def clip(w):
    w.deal.x = 200
    return changed(w.panel, clip=True)


def modal(w):
    return w.stage.push_modal(box(w.scene, "dialog", 300, 300, 9, 9)).node


def swallow(w):
    layer = w.scene.add(Node("layer"))
    hear_touches(w.stage, layer, swallows=True)
    return layer


def tooltip(w):
    toast = w.toast(visible=False)
    w.events.on(d.PointerEnter, lambda _: changed(toast, visible=True), node=w.deal)
    return toast


def ripple(w):
    toast = w.toast(visible=False)
    w.events.on(d.PointerDown, lambda _: changed(toast, visible=True), node=w.deal)
    return toast


def flinch(w):
    return w.events.on(d.PointerDown, lambda _: changed(w.deal, y=50), node=w.deal).node


def capture(kind):
    return lambda w: w.events.on(kind, stop, node=w.panel, capture=True).node


CASES = {
    "covered": (World.toast, Cause.COVERED, "toast covers all of it"),
    "covered on hover": (tooltip, Cause.COVERED, "toast covers all of it"),
    "covered on press": (ripple, Cause.COVERED, "toast covers it once it is pressed"),
    "moved on press": (flinch, Cause.MOVED, "once pressed, it is not under the pointer"),
    "hidden": (lambda w: changed(w.deal, visible=False), Cause.HIDDEN, "it is hidden"),
    "hidden above": (lambda w: changed(w.panel, visible=False), Cause.HIDDEN, "panel is hidden"),
    "clipped": (clip, Cause.CLIPPED, "clipped away by panel"),
    "detached": (lambda w: w.panel.detach() or w.panel, Cause.DETACHED, "not in the scene"),
    "other scene": (lambda w: Scene().add(w.deal), Cause.DETACHED, "in another scene"),
    "modal": (modal, Cause.OUTSIDE_MODAL, "outside the modal dialog"),
    "no shape": (lambda w: changed(w.deal, shape=None), Cause.NO_SHAPE, "has no shape"),
    "empty shape": (lambda w: changed(w.deal, shape=Rect(0, 0, 0, 9)), Cause.TOO_SMALL, "no pixel"),
    "zero scale": (lambda w: changed(w.panel, scale=0), Cause.TOO_SMALL, "panel has zero scale"),
    "pass-through": (lambda w: changed(w.panel, pass_through=True), Cause.PASS_THROUGH, "is pass_"),
    "layer": (lambda w: w.camera() and changed(w.deal, layers=2), Cause.WRONG_LAYER, "wrong layer"),
    "off screen": (lambda w: w.camera() and changed(w.deal, x=900), Cause.OFF_SCREEN, "off screen"),
    "paused": (
        lambda w: w.events.pause_event_listeners_for_target(w.deal) or w.deal,
        Cause.PAUSED,
        "it is paused",
    ),
    "disabled": (lambda w: changed(w.listener, enabled=False).node, Cause.DISABLED, "is disabled"),
    "off": (lambda w: changed(w.events, enabled=False).scene, Cause.DISABLED, "stage.events is"),
    "swallowed": (swallow, Cause.SWALLOWED, "on_began on layer swallowed the touch"),
    "swallowed by priority": (
        lambda w: hear_touches(w.stage, None, swallows=True) or None,
        Cause.SWALLOWED,
        "at priority -1 swallowed",
    ),
    "down captured": (
        capture(d.PointerDown),
        Cause.STOPPED,
        "stop on panel stopped the PointerDown",
    ),
    "up captured": (capture(d.PointerUp), Cause.STOPPED, "stop on panel stopped the PointerUp"),
    "tap captured": (capture(d.Tap), Cause.STOPPED, "stop on panel stopped the Tap"),
    "down stopped by priority": (
        lambda w: w.events.on(d.PointerDown, stop, priority=-5).node,
        Cause.STOPPED,
        "stop at priority -5 stopped",
    ),
    "tap stopped by a child": (
        lambda w: w.events.on(d.Tap, stop, node=box(w.deal, "label", 0, 0, 120, 40)).node,
        Cause.STOPPED,
        "stop on panel/deal/label stopped",
    ),
}


@pytest.mark.parametrize(("arrange", "cause", "text"), CASES.values(), ids=CASES)
def test_each_cause_names_its_culprit(world, arrange, cause, text):
    culprit = arrange(world)
    with pytest.raises(Unreachable, match=r"^cannot tap .*deal: .*" + text) as caught:
        world.user.tap(world.deal)
    error = caught.value
    assert (error.node, error.cause, error.culprit) == (world.deal, cause, culprit)
    assert str(error).splitlines()[-1].startswith("Remedy: ")
    assert world.taps == []


def test_the_whole_message(world):
    world.toast()
    with pytest.raises(AssertionError) as caught:
        world.user.tap("deal")
    assert str(caught.value).splitlines() == [
        "cannot tap panel/deal: toast covers all of it",
        "At (80.5, 40.5), front to back:",
        "  toast       is the target",
        "  panel/deal  covered by toast",
        "  panel       covered by toast",
        "Listeners:",
        "  Tap  on panel/deal  covered by toast",
        "Remedy: hide or move toast, set pass_through = True on it if it is only decoration, "
        "or raise panel/deal above it.",
    ]
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_culprit_is_the_largest_of_several_covers(world):
    box(world.scene, "small", 75, 0, 15, 80)
    large = box(world.scene, "large", 0, 0, 75, 80)
    box(world.scene, "medium", 90, 0, 50, 80)
    with pytest.raises(Unreachable, match="cover all of it") as caught:
        world.user.tap("deal")
    assert caught.value.culprit is large


@pytest.mark.parametrize("action", ["tap", "double_tap", "long_press", "hover", "pinch"])
def test_a_covered_node_gets_no_input_at_all(world, action):
    world.toast()
    sent = []
    world.stage.watch_input(sent.append)
    with pytest.raises(Unreachable):
        getattr(world.user, action)("deal")
    assert sent == []


@pytest.mark.parametrize("arrange", [swallow, capture(d.PointerDown)])
def test_a_hold_that_is_lost_fails_before_its_block(world, arrange):
    culprit = arrange(world)
    with pytest.raises(Unreachable) as caught, world.user.hold("deal"):
        pytest.fail("the block ran")
    assert caught.value.culprit is culprit


HARMLESS = {
    "a label": lambda w: box(w.deal, "label", 0, 0, 120, 40),
    "decoration": lambda w: w.toast(pass_through=True),
    "a camera": World.camera,
    "a bubbling stop": lambda w: w.events.on(d.PointerDown, stop, node=w.panel),
    "a late stop": lambda w: w.events.on(d.Tap, stop),
    "a declined touch": lambda w: hear_touches(w.stage, None, claims=False, swallows=True),
    "a logger": lambda w: w.events.on(object, lambda _: None, node=w.deal),
    "removing itself": lambda w: w.events.on(d.Tap, lambda _: w.deal.detach(), node=w.deal),
    "opening a modal": lambda w: w.events.on(d.Tap, lambda _: modal(w), node=w.deal),
    "a ripple of its own": lambda w: w.events.on(
        d.PointerDown, lambda _: box(w.deal, "ripple", 0, 0, 120, 40), node=w.deal
    ),
    "dodging once": lambda w: w.events.on(
        d.PointerEnter, lambda _: changed(w.deal, x=400), node=w.deal
    ),
}


@pytest.mark.parametrize("arrange", HARMLESS.values(), ids=HARMLESS)
def test_what_does_not_get_in_the_way(world, arrange):
    arrange(world)
    world.user.tap("deal")
    assert len(world.taps) == 1


@pytest.mark.parametrize(
    "cancel", [modal, lambda w: w.deal.detach(), lambda w: changed(w.panel, visible=False)]
)
def test_a_press_that_the_node_cancels_has_reached_it(world, cancel):
    world.events.on(d.PointerDown, lambda _: cancel(world), node=world.deal)
    world.user.tap("deal")
    assert world.taps == []


def under_a_hud(w):
    world = w.camera()
    w.stage.cameras = [changed(w.camera(), layers=2), world]
    w.toast().layers = 2


REMEDIES = {
    "give panel/deal a global_z_order above 3": lambda w: w.toast(global_z_order=3),
    "its ancestor panel, or give panel/deal a z_order of 0": lambda w: changed(w.deal, z_order=-1),
    "put panel/deal on its layer, whose camera is in front": under_a_hud,
    "nearer to the camera": lambda w: w.camera() and changed(w.toast(), position=(0, 0, 0.5)),
}


@pytest.mark.parametrize("remedy", REMEDIES)
def test_the_remedy_fits_what_puts_the_cover_in_front(world, remedy):
    REMEDIES[remedy](world)
    with pytest.raises(Unreachable, match=f"Remedy: .*{remedy}"):
        world.user.tap("deal")


def test_a_lost_turn_of_the_wheel_is_not_explained_by_a_clicks_listeners(world):
    world.toast()
    with pytest.raises(Unreachable, match="panel/deal  covered by toast") as caught:
        world.user.wheel("deal", dy=1)
    assert "Tap" not in str(caught.value)


@pytest.mark.parametrize("case", ["covered", "detached", "layer", "off screen", "no shape"])
def test_explain_answers_for_a_node_that_no_press_gets_to(world, case):
    arrange, _, text = CASES[case]
    arrange(world)
    explanation = world.user.explain(world.deal)
    assert text in explanation.reason
    assert str(explanation).startswith(explanation.reason)


def test_a_tap_on_a_panel_spares_the_button_in_it(world):
    world.user.tap("panel")
    assert world.taps == []


@pytest.mark.parametrize("how", ["pass-through", "behind", "behind a decliner", "shapeless"])
def test_a_cocos_listener_is_reached_if_it_gets_the_press(how):
    stage = Stage()
    card = box(stage.scene, "card", 0, 0, 50, 50, pass_through=how == "pass-through")
    began = hear_touches(stage, card)
    if how == "shapeless":
        card.shape = None
    elif how != "pass-through":
        front = box(stage.scene, "front", 0, 0, 50, 50)
        hear_touches(stage, front, claims=how == "behind", swallows=how != "behind")
    User(stage).tap(card)
    assert len(began) == 1
    stage.events.pause_event_listeners_for_target(card)
    with pytest.raises(Unreachable, match="cannot tap card: it is paused"):
        User(stage).tap(card)


def test_a_cocos_listener_is_aimed_at_past_swallowers_and_plain_covers():
    stage = Stage()
    began = hear_touches(stage, box(stage.scene, "card", 0, 0, 100, 50))
    box(stage.scene, "plain", 0, 0, 40, 50)
    swallowed = hear_touches(stage, box(stage.scene, "greedy", 40, 0, 58, 50), swallows=True)
    hear_touches(stage, box(stage.scene, "glass", 0, 0, 100, 50))
    assert User(stage).tap("card").x > 98
    assert (len(began), swallowed) == (1, [])


def test_a_tap_avoids_a_swallower_that_is_never_the_target(world):
    hear_touches(
        world.stage, box(world.scene, "grip", 0, 0, 139, 80, pass_through=True), swallows=True
    )
    assert world.user.tap("deal").x == 139.5
    assert len(world.taps) == 1


def test_a_cocos_listener_is_aimed_at_on_its_own_shape_and_not_its_childs():
    stage = Stage()
    card = box(stage.scene, "card", 0, 0, 50, 50)
    began = hear_touches(stage, card)
    box(card, "badge", 100, 0, 20, 20)
    hear_touches(stage, box(stage.scene, "glass", 0, 0, 50, 50))
    User(stage).tap(card)
    assert len(began) == 1


def test_a_child_that_overhears_does_not_make_up_for_a_lost_tap(world):
    hear_touches(world.stage, box(world.deal, "label", 0, 0, 20, 20))
    world.deal.pass_through = True
    with pytest.raises(Unreachable, match="it is pass_through"):
        world.user.tap("deal")


def test_a_cocos_listener_under_a_swallower_is_not_reached():
    stage = Stage()
    hear_touches(stage, box(stage.scene, "card", 0, 0, 50, 50))
    front = box(stage.scene, "front", 0, 0, 50, 50)
    hear_touches(stage, front, swallows=True)
    with pytest.raises(Unreachable) as caught:
        User(stage).tap("card")
    assert (caught.value.cause, caught.value.culprit) == (Cause.SWALLOWED, front)


def test_the_wheel_reaches_a_mouse_listener_behind_another():
    stage, heard = Stage(), []
    for name in ("back", "front"):
        listener = d.EventListenerMouse(on_mouse_scroll=lambda _, name=name: heard.append(name))
        node = box(stage.scene, name, 0, 0, 50, 50)
        stage.events.add_event_listener_with_scene_graph_priority(listener, node)
    User(stage).wheel("back", dy=1)
    assert heard == ["front", "back"]
    box(stage.scene, "lid", 0, 0, 50, 50)
    with pytest.raises(Unreachable, match="lid covers all of it"):
        User(stage).wheel("back", dy=1)


def test_explain_gives_each_node_its_reason(world):
    box(world.scene, "ghost", 0, 0, 99, 99, visible=False)
    box(box(world.scene, "port", 500, 0, 9, 9, clip=True), "row", -500, 0, 99, 99)
    box(world.scene, "glow", 0, 0, 99, 99, pass_through=True)
    explanation = world.user.explain((50, 30))
    assert explanation.target is world.deal
    assert [(each.node.name, each.obstacle) for each in explanation.nodes] == [
        ("glow", Skip.PASS_THROUGH),
        ("row", Skip.CLIPPED),
        ("ghost", Skip.HIDDEN),
        ("deal", None),
        ("panel", Skip.COVERED),
    ]
    assert "port/row    clipped by port" in str(explanation)


def test_explain_gives_each_listener_its_reason(world):
    hear(world.stage, world.panel)
    world.events.pause_event_listeners_for_target(world.panel)
    world.events.on(d.Tap, stop, node=world.deal).enabled = False
    listeners = world.user.explain("deal").listeners
    assert [each.obstacle for each in listeners] == [None, Skip.DISABLED, Skip.PAUSED]
    assert listeners[0].listener is world.listener


def test_explain_learns_of_swallowing_from_the_latest_press_there(world):
    swallow(world)

    def obstacles(point):
        return [each.obstacle for each in world.user.explain(point).listeners]

    assert obstacles((50, 30)) == [None, None]
    world.user.tap((50, 30))
    assert obstacles((50, 30)) == [None, Skip.SWALLOWED]
    assert obstacles((51, 30)) == [None, None]


def test_looking_has_no_side_effects(world):
    began = hear_touches(world.stage, world.deal)
    world.deal.focusable = True
    log, user = world.user.record_events(), world.user
    user.explain((50, 30)), user.explain("deal"), user.audit(), user.reachable(), user.hit_map()
    assert (log, began, world.stage.hovered, world.stage.focused) == ([], [], None, None)
    user.tap("deal")
    assert world.taps[0].count == 1
