"""Aiming and auditing, against a pick at every pixel."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit_scenes import box, hear, hear_touches

import dispatcher as d
from dispatcher import Stage
from dispatcher.testing import Cause, Unreachable, User
from scenegraph import (
    Box,
    Circle,
    Mask,
    Node,
    OrthographicCamera,
    PerspectiveCamera,
    Polygon,
    Rect,
    Sphere,
)


class Ring:
    bounds = Rect(-9, -9, 18, 18)

    def contains(self, x, y):
        return 5 <= math.hypot(x, y) <= 9


class CountingStage(Stage):
    picks = 0

    def pick(self, x, y):
        self.picks += 1
        return super().pick(x, y)


sizes = st.integers(1, 24)
shapes = st.one_of(
    st.builds(Rect.centered, sizes, sizes),
    st.builds(Circle, st.just(0), st.just(0), st.integers(1, 12)),
    st.builds(Box, sizes, sizes, sizes),
    st.builds(Sphere, st.integers(1, 12)),
    st.just(Polygon([(-10, -10), (10, -10), (10, 10), (0, -6), (-10, 10)])),
    st.just(Mask(np.indices((9, 9)).sum(axis=0) % 3)),
    st.just(Ring()),
)
places = st.integers(-8, 8).map(lambda n: 24 + n / 2)
nodes = st.tuples(
    shapes,
    st.tuples(places, places, st.integers(-3, 3)),
    st.sampled_from([0, 0, math.pi / 2, math.pi / 4, 0.3]),
    st.sampled_from([0, 0, 0, 0.6]),
    st.sampled_from(["root", "root", "child", "clipped"]),
)


def look_through(stage, kind):
    if kind == "flat":
        camera = OrthographicCamera(0, 48, 0, 48, -40, 40)
    else:
        camera = PerspectiveCamera(50, 1, 1, 200)
        camera.position = (24, 24, 55)
    camera.viewport = (0, 0, 48, 48)
    stage.cameras, stage.y_up = [camera], kind == "deep, y up"


def build(plans, view):
    stage, made = Stage(), []
    for shape, position, angle, tilt, home in plans:
        node = stage.scene.add(Node(f"n{len(made)}", shape=shape, position=position))
        node.rotation = (tilt, 0, angle)
        if made and home != "root":
            made[-1].attach(node)
            made[-1].clip = home == "clipped"
        hear(stage, node)
        made.append(node)
    if view:
        look_through(stage, view)
    return stage, made


@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(
    st.lists(nodes, min_size=2, max_size=6),
    st.sampled_from([None, None, "flat", "deep", "deep, y up"]),
)
def test_a_node_is_reached_if_any_pixel_of_it_is(plans, view):
    stage, made = build(plans, view)
    user = User(stage)
    hits = {stage.pick(x + 0.5, y + 0.5) for x in range(48) for y in range(48)} - {None}
    for node in made:
        # A shape's very middle is tried too, so a node may be reached between pixels' centres.
        if any(hit.is_within(node) for hit in hits) or user.can_reach(node):
            assert stage.pick(*user.hover(node)).is_within(node)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(nodes, min_size=2, max_size=6))
def test_audit_agrees_with_a_pick_at_every_pixel(plans):
    stage, made = build([(shape, place, *rest, "root") for shape, place, *rest, _ in plans], None)
    # Off the grid, so that rounding decides no pixel.
    stage.scene.position = (0.013, 0.027)
    hits = [stage.pick(x + 0.5, y + 0.5) for x in range(48) for y in range(48)]
    found = {each.node: each for each in User(stage).audit(min_size=60)}
    for node in made:
        assert found[node].area >= hits.count(node)
        assert (found[node].area == 0) == (node not in hits)


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize("angle", [0, 0.4, math.pi / 2])
@pytest.mark.parametrize("size", [100, 20_000])
def test_a_sliver_takes_few_picks(width, angle, size):
    stage = CountingStage()
    table = stage.scene.add(Node("table", angle=angle))
    taps = hear(stage, box(table, "card", 0, 0, size, size))
    box(table, "left", -5, -5, size * 0.3 + 5, size + 10)
    box(table, "right", size * 0.3 + width, -5, size, size + 10)
    User(stage).tap("card")
    assert len(taps) == 1
    assert stage.picks < 20 + size / 40


def test_one_pixel_in_a_vast_node_is_found():
    stage = CountingStage()
    taps = hear(stage, box(stage.scene, "map", 0, 0, 1e9, 1e9))
    x, y = 123_456_789, 987_654_321
    for fog in [(0, 0, x, 1e9), (x + 1, 0, 1e9, 1e9), (0, 0, 1e9, y), (0, y + 1, 1e9, 1e9)]:
        box(stage.scene, "fog", *fog)
    assert User(stage).tap("map") == (x + 0.5, y + 0.5)
    assert len(taps) == 1
    assert stage.picks < 20


@pytest.mark.parametrize(
    "shape", [Rect.centered(1e6, 1e6), Circle(0, 0, 5e5), Polygon([(0, 0), (5e5, 0), (0, 5e5)])]
)
def test_a_vast_covered_node_takes_few_picks(shape):
    stage = CountingStage()
    stage.scene.add(Node("map", shape=shape, angle=0.3))
    stage.scene.add(Node("fog", shape=Circle(0, 0, 2e6)))
    with pytest.raises(Unreachable, match="fog covers all of it"):
        User(stage).tap("map")
    assert stage.picks < 20


def test_a_search_has_an_end(monkeypatch):
    monkeypatch.setattr("dispatcher.testing._search.MOST_WINDOWS", 50)
    stage = Stage()
    stage.scene.add(Node("map", shape=Circle(0, 0, 1e9)))
    lid = stage.scene.add(Node("lid", shape=Circle(0, 0, 1e9)))
    with pytest.raises(Unreachable, match="lid covers all of it"):
        User(stage).tap("map")
    lid.shape = Circle(0, 0, 1e9 + 1)
    with pytest.raises(Unreachable, match=r"pass an \(x, y\) point") as caught:
        User(stage).tap("map")
    assert caught.value.cause is Cause.TOO_LARGE


def test_a_node_smaller_than_a_pixel_is_hit_in_its_middle():
    stage = Stage()
    box(stage.scene, "speck", 3, 3, 0.25, 0.25)
    assert User(stage).tap("speck") == (3.125, 3.125)


def test_a_hud_over_a_world():
    stage = CountingStage()
    world, hud = PerspectiveCamera(60, 1, 0.1, 100), OrthographicCamera(0, 400, 0, 400, -1, 1)
    world.position, hud.layers = (0, 0, 5), 2
    world.viewport = hud.viewport = (0, 0, 400, 400)
    stage.cameras = [hud, world]
    taps = hear(stage, stage.scene.add(Node("crate", shape=Box(2, 2, 2))))
    menu = box(stage.scene, "menu", 0, 0, 280, 400)
    menu.layers = 2
    assert User(stage).tap("crate").x > 280
    menu.shape = Rect(0, 0, 400, 400)
    with pytest.raises(Unreachable, match="menu covers all of it"):
        User(stage).tap("crate")
    assert len(taps) == 1
    assert stage.picks < 40


def findings(stage, **keywords):
    found = User(stage).audit(**keywords)
    return {each.node.name: (each.cause, each.culprit.name, each.area) for each in found}


def test_audit_reports_each_kind_of_fault():
    stage = Stage()
    scene = stage.scene
    port = box(scene, "port", 0, 200, 100, 100, clip=True)
    for node in [
        box(scene, "fine", 0, 0, 40, 40),
        box(scene, "half covered", 100, 0, 80, 40),
        box(scene, "covered", 200, 0, 40, 40),
        box(scene, "sliver", 298, 0, 42, 40),
        box(scene, "tiny", 0, 100, 4, 4),
        box(scene, "thin", 100, 100, 400, 3),
        box(scene, "ghostly", 0, 150, 40, 40, pass_through=True),
        box(port, "scrolled away", 0, 100, 40, 40),
        box(port, "peeking", 50, 97, 40, 40),
        scene.add(Node("shapeless")),
    ]:
        hear(stage, node)
    box(scene, "toast", 140, 0, 130, 40)
    box(scene, "card", 300, 0, 40, 40)
    assert findings(stage) == {
        "covered": (Cause.COVERED, "toast", 0),
        "sliver": (Cause.TOO_SMALL, "card", 80),
        "tiny": (Cause.TOO_SMALL, "tiny", 16),
        "thin": (Cause.TOO_SMALL, "thin", 1200),
        "ghostly": (Cause.PASS_THROUGH, "ghostly", 0),
        "scrolled away": (Cause.CLIPPED, "port", 0),
        "peeking": (Cause.TOO_SMALL, "port", 120),
        "shapeless": (Cause.NO_SHAPE, "shapeless", 0),
    }
    messages = {each.node.name: each.message for each in User(stage).audit()}
    assert messages["covered"] == "covered is covered: toast covers all of it"
    assert "partly covered by card: about 80 px²" in messages["sliver"]


def test_audit_passes_what_is_meant_to_be_so():
    stage = Stage()
    scene = stage.scene
    group, tiles = scene.add(Node("group")), scene.add(Node("tiles", position=(200, 0)))
    box(group, "face", 0, 0, 40, 40)
    for n in range(9):
        box(tiles, "tile", n % 3 * 10, n // 3 * 10, 10, 10)
    labelled = box(scene, "labelled", 100, 0, 40, 40)
    box(labelled, "label", 0, 0, 40, 40)
    hear(stage, scene, d.Wheel)
    for node in (group, tiles, labelled, box(scene, "hidden", 0, 0, 1, 1, visible=False)):
        hear(stage, node)
    hear(stage, scene.add(Node("keys only")), d.KeyDown)
    hear_touches(stage, scene.add(Node("layer")), swallows=True)
    hear_touches(stage, box(scene, "back", 300, 0, 40, 40))
    hear_touches(stage, box(scene, "glass", 300, 0, 40, 40))
    hear_touches(stage, box(scene, "veil", 0, 0, 40, 40, pass_through=True))
    assert findings(stage) == {}
    hear_touches(stage, box(scene, "greedy", 300, 0, 40, 40), swallows=True)
    assert findings(stage) == dict.fromkeys(["back", "glass"], (Cause.COVERED, "greedy", 0))
    stage.push_modal(labelled)
    assert findings(stage) == {}


@pytest.mark.parametrize("min_size", [8, 16, 24, 44])
@pytest.mark.parametrize("angle", [0, 0.7])
def test_audit_measures_on_screen(min_size, angle):
    stage = Stage()
    for name, size in [("enough", min_size), ("short", min_size * 0.6)]:
        hear(stage, box(stage.scene, name, size * 50, 0, size / 2, 40, scale=2, angle=angle))
    assert list(findings(stage, min_size=min_size)) == ["short"]


def test_audit_finds_room_across_the_tiles_of_a_large_node():
    stage = Stage()
    hear(stage, box(stage.scene, "board", 0, 0, 1024, 100))
    box(stage.scene, "left", 0, 0, 246, 100)
    box(stage.scene, "right", 266, 0, 800, 100)
    assert findings(stage) == {}


def test_audit_takes_few_picks_for_each_control():
    stage = CountingStage()
    for n in range(100):
        hear(stage, box(stage.scene, f"card {n}", 3 * n, 0, 70, 100, angle=n / 200))
    box(stage.scene, "lid", -100, -100, 200, 400)
    assert len(User(stage).audit()) > 90
    assert stage.picks < 100 * 25
