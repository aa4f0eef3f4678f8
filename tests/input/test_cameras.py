"""Input through cameras: a HUD over a zoomed or 3D world, and a split screen."""

import pytest
from stage_rig import HOVER

import dispatcher as d
from scenegraph import Box, Layers, Node, OrthographicCamera, PerspectiveCamera

HUD = 2


def flat_camera(viewport=(0, 0, 400, 400), zoom=1, layers=1, **keywords):
    width, height = viewport[2] / zoom, viewport[3] / zoom
    camera = OrthographicCamera(0, width, 0, height, viewport=viewport, **keywords)
    camera.layers = Layers(layers)
    return camera


def hud_box(rig, *arguments, **keywords):
    node = rig.box(*arguments, **keywords)
    node.layers = Layers(HUD)
    return node


def test_a_hud_is_in_front_of_a_zoomed_world_whatever_the_draw_order(rig):
    rig.cameras = [flat_camera(layers=HUD), flat_camera(zoom=2, position=(1000, 0))]
    button, unit = hud_box(rig, "button", 0, 0, 50, 50), rig.box("unit", 1000)
    taps = rig.collect(1, d.Tap)
    rig.click(40, 40)
    rig.click(60, 40)
    assert [(t.target, t.position, t.local_position) for t in taps] == [
        (button, (40, 40), (40, 40)), (unit, (60, 40), (30, 20)),
    ]  # fmt: skip


def test_cocos_events_carry_screen_points_and_are_hit_tested_through_cameras(rig):
    rig.cameras.append(flat_camera(zoom=2, position=(1000, 0)))
    seen = []
    listener = d.EventListenerTouchOneByOne(lambda touch, _: seen.append(touch.position))
    rig.add(rig.box("unit", 1000), listener)
    rig.click(150, 150)
    rig.click(250, 150)
    rig.events.dispatch_event(d.EventTouch(d.TouchPhase.BEGAN, [d.Touch(1, 160, 160)]))
    assert seen == [(150, 150), (160, 160)]


def test_a_hud_that_swallows_keeps_the_touch_from_the_world(rig):
    rig.cameras = [flat_camera(layers=HUD), flat_camera()]
    rig.touch(hud_box(rig, "button"), swallows=True)
    rig.touch(rig.box("unit"))
    rig.click()
    assert rig.heard() == ["button began", "button ended"]


def test_a_split_screen_shows_one_node_in_two_places(rig):
    rig.cameras = [flat_camera((0, 0, 200, 200)), flat_camera((200, 0, 200, 200), zoom=4)]
    unit = rig.box("unit", 10, 10, 20, 20)
    points = [(15, 15), (260, 60), (215, 15), (15, 215)]
    assert [rig.pick(*point) for point in points] == [unit, unit, None, None]
    assert [(r.x, r.width) for r in rig.screen_bounds(unit)] == [(10, 20), (240, 80)]
    assert rig.to_screen(unit, (5, 5)) == pytest.approx((15, 15))


def test_a_drag_stays_with_the_camera_that_it_began_in(rig):
    rig.cameras = [flat_camera((0, 0, 200, 200), zoom=2), flat_camera((200, 0, 200, 200))]
    moves = rig.collect(rig.box("unit"), d.DragMove)
    rig.sweep((100, 10), (300, 10))
    assert (moves[0].delta, moves[0].screen_delta) == (pytest.approx((100, 0)), (200, 0))


def test_dragging_the_camera_keeps_the_world_under_the_pointer(rig):
    camera = flat_camera(zoom=2)
    rig.cameras = [camera]
    rig.on(rig.scene, d.DragMove, lambda move: setattr(camera, "x", camera.x - move.delta.x))
    rig.sweep((100, 100), (140, 100), (200, 100))
    assert camera.x == pytest.approx(-50)


def test_hover_follows_a_camera_that_moves_or_is_hidden(rig):
    camera = flat_camera()
    rig.cameras = [camera]
    rig.box("unit", hears=HOVER)
    rig.pointer_move(5, 5)
    for name, value in [("x", 500), ("x", 0), ("visible", False)]:
        setattr(camera, name, value)
        rig.update(0)
    assert rig.heard() == ["unit PointerEnter", "unit PointerLeave"] * 2


@pytest.mark.parametrize("y_up", [False, True])
def test_in_3d_the_nearest_node_is_hit(rig, y_up):
    rig.y_up = y_up
    rig.cameras = [PerspectiveCamera(90, 1, 0.1, 100, viewport=(0, 0, 400, 400))]
    near = rig.scene.add(Node("near", shape=Box(2, 2, 2), position=(0, 2, -5)))
    far = rig.scene.add(Node("far", shape=Box(40, 40, 2), position=(0, 0, -20)))
    taps = rig.collect(1, d.Tap)
    rig.click(200, 300 if y_up else 100)
    rig.click(200, 100 if y_up else 300)
    assert [tap.target for tap in taps] == [near, far]
    assert taps[0].world_position == pytest.approx((0, 2, -4))


def test_in_3d_a_drag_keeps_the_grabbed_point_under_the_pointer(rig):
    rig.cameras = [PerspectiveCamera(90, 1, 0.1, 100, viewport=(0, 0, 400, 400))]
    crate = rig.scene.add(Node("crate", shape=Box(2, 2, 2), position=(0, 0, -5)))
    moves = rig.collect(crate, d.DragMove)
    rig.sweep((200, 200), (300, 150))
    assert moves[0].delta == pytest.approx((2, 1))


def test_a_camera_without_a_viewport_is_refused_and_changes_nothing(rig):
    rig.box("a", hears=[d.PointerDown])
    with pytest.raises(ValueError, match="no viewport"):
        rig.cameras = [PerspectiveCamera()]
    with pytest.raises(TypeError, match="must hold cameras"):
        rig.cameras = [Node()]
    rig.cameras.append(PerspectiveCamera())
    with pytest.raises(ValueError, match="no viewport"):
        rig.pointer_down(5, 5)
    rig.cameras.clear()
    assert (rig.pointer_up(5, 5), rig.heard()) == (False, [])
