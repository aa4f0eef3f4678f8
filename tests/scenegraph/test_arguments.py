"""What is accepted as a number, and how everything else is refused."""

import itertools
import math
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from scenegraph import (
    Box,
    Camera,
    Circle,
    Euler,
    Layers,
    Mask,
    Node,
    OrthographicCamera,
    PerspectiveCamera,
    Polygon,
    Ray,
    Rect,
    Scene,
    Sphere,
    set_positions,
    world_matrices,
)

NAN, INF, HUGE = math.nan, math.inf, 1.7e308


def state_of(scene):
    return [
        (node, node.name, node.parent, node.position, node.rotation, node.quaternion, node.scale,
         node.matrix_world.tolist(), node.z_order, node.global_z_order, node.layers.mask,
         node.shape, scene.pick_all(1, 2))
        for node in scene.traverse()
    ]  # fmt: skip


@pytest.fixture
def node():
    """A node in a scene that must be the same after the test."""
    scene = Scene()
    node = scene.add(Node("hand")).add(Node("card", position=(1, 2), shape=Circle(0, 0, 9)))
    node.rotation = Euler(0.1, 0.2, 0.3, "YXZ")
    before = state_of(scene)
    yield node
    assert state_of(scene) == before


def setting(name, wrap=lambda value: value):
    return lambda node, value: setattr(node, name, wrap(value))


TAKE_A_NUMBER = {
    **{name: setting(name) for name in ("x", "y", "angle", "z_order", "global_z_order")},
    **{name: setting(name, lambda v: (5, v)) for name in ("position", "scale", "rotation")},
    "quaternion": setting("quaternion", lambda v: (1, 1, 1, v)),
    "axis": lambda node, v: node.rotate_on_axis((1, 0, v), 1),
    "distance": lambda node, v: node.translate_on_axis((1, 0, 0), v),
    "point": lambda node, v: node.look_at((1, v)),
    "up": lambda node, v: node.look_at((9, 9, 9), up=(1, v)),
    "width": lambda node, v: Rect(0, 0, v, 1),
    "radius": lambda node, v: Circle(0, 0, v),
    "depth": lambda node, v: Box(1, 1, v),
    "Polygon": lambda node, v: Polygon([(0, 0), (1, 1), (2, v)]),
    "origin": lambda node, v: Ray((0, v), (0, 0, 1)),
    "fov": lambda node, v: PerspectiveCamera(v),
    "ndc_y": lambda node, v: PerspectiveCamera().ray(0, v),
    "y must": lambda node, v: node.scene.pick(0, v),
    "x must": lambda node, v: node.scene.pick_all(v, 0),
}


@pytest.mark.parametrize("name", TAKE_A_NUMBER)
def test_what_is_not_a_finite_number_is_refused_by_name(node, name):
    for value in (NAN, INF, -INF, 10**400, np.float64(INF), np.float32(NAN), Decimal("NaN")):
        with pytest.raises(ValueError, match=f"{name}.* finite"):
            TAKE_A_NUMBER[name](node, value)
    for value in ("3", b"3", None, 1j, np.str_("3"), np.array("3"), np.complex128(1), np.ones(1)):
        with pytest.raises(TypeError, match=f"{name}.* a number"):
            TAKE_A_NUMBER[name](node, value)


def own_shape(bounds):
    return SimpleNamespace(bounds=bounds, contains=lambda x, y: True)


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("name", 3, TypeError, "name must be a string"),
        ("position", 3, TypeError, "sequence of 2 or 3"),
        ("position", "12", TypeError, "sequence of 2 or 3"),
        ("position", {1, 2}, TypeError, "sequence of 2 or 3"),
        ("position", {0: 1, 1: 2}, TypeError, "sequence of 2 or 3"),
        ("position", [1], ValueError, "sequence of 2 or 3"),
        ("position", np.ones(4), ValueError, "sequence of 2 or 3"),
        ("position", itertools.count(), ValueError, "sequence of 2 or 3"),
        ("scale", "2", TypeError, "scale must be a number"),
        ("scale", NAN, ValueError, "scale must be finite"),
        ("quaternion", (0, 0, 0, 0), ValueError, "quaternion is zero"),
        ("quaternion", (0, 0, 1), ValueError, "sequence of 4"),
        ("quaternion", (HUGE,) * 4, ValueError, "overflows"),
        ("rotation", Euler(1, 1, 1, "XXY"), ValueError, "order must be one of XYZ.*'XXY'"),
        ("rotation", Euler(1, 1, NAN, "ZYX"), ValueError, "rotation must be finite"),
        ("matrix", np.eye(3), ValueError, r"shape \(4, 4\), not \(3, 3\)"),
        ("matrix", [[1, 2], [3]], ValueError, "rows of one length"),
        ("matrix", np.diag([1, NAN, 1, 1]), ValueError, r"nan at \[1, 1\]"),
        ("matrix", np.eye(4).astype(str), TypeError, "array of numbers"),
        ("matrix", Node(position=(1, 2)).matrix.T, ValueError, "transposing"),
        ("matrix", [[HUGE] * 4] * 3 + [[0, 0, 0, 1]], ValueError, "overflows"),
        ("layers", 2**32, ValueError, "from 0 to 4294967295"),
        ("layers", 1.0, TypeError, "whole number"),
        ("shape", (0, 0, 1, 1), TypeError, "such as Rect"),
        ("shape", Rect, TypeError, "such as Rect"),
        ("shape", own_shape((0, 0, 1)), ValueError, "bounds of SimpleNamespace"),
        ("shape", own_shape((0, 0, -1, 1)), ValueError, "negative size"),
        ("shape", own_shape((HUGE,) * 4), ValueError, "overflow"),
    ],
)
def test_a_bad_assignment_changes_nothing(node, name, value, error, message):
    with pytest.raises(error, match=message):
        setattr(node, name, value)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda n: n.add(n), ValueError, "cycle"),
        (lambda n: n.add(n.parent), ValueError, "cannot add hand to hand/card.*cycle"),
        (lambda n: n.attach(n.parent), ValueError, "cycle"),
        (lambda n: n.add(Scene()), ValueError, "always a root"),
        (lambda n: n.add(Node), TypeError, "must be a Node"),
        (lambda n: n.add("card"), TypeError, "must be a Node, not 'card'"),
        (lambda n: n.scene.remove(n), ValueError, "not a child"),
        (lambda n: n.find(None), TypeError, "must be a string"),
        (lambda n: n.layers.enable(32), ValueError, "from 0 to 31, not 32"),
        (lambda n: n.layers.set(-1), ValueError, "from 0 to 31"),
        (lambda n: n.scene.draw_order("1"), TypeError, "whole number"),
        (lambda n: n.scene.raycast((0, 0, 1)), TypeError, "needs a Ray"),
        (lambda n: n.rotate_on_axis((0, 0, 0), 1), ValueError, "axis is zero"),
        (lambda n: n.rotate_on_axis((HUGE,) * 3, 1), ValueError, "overflows"),
        (lambda n: Node(scale=0).attach(n), ValueError, "zero scale"),
        (lambda n: Node(scale=1e200).attach(n), ValueError, "overflows"),
        (lambda n: Node(position=(HUGE, 0), scale=0.5).attach(n), ValueError, "overflows"),
        (lambda n: Node(position=(HUGE, 0)).look_at((-HUGE, 0)), ValueError, "overflows"),
        (lambda n: Node(position=(HUGE, 0)).translate_on_axis((1, 0), HUGE), ValueError, "finite"),
        (lambda n: set_positions([n], [1, 2]), ValueError, r"\(1, 2\) or \(1, 3\), not \(2,\)"),
        (lambda n: set_positions([n, n], [[0, 0]]), ValueError, "for 2 nodes"),
        (lambda n: set_positions([n, n], [[0, 0], [0, NAN]]), ValueError, r"nan at \[1, 1\]"),
        (lambda n: set_positions([n], [["0", "0"]]), TypeError, "array of numbers"),
        (lambda n: set_positions([n, None], np.zeros((2, 2))), TypeError, "must be a Node"),
        (lambda n: world_matrices([n, 3]), TypeError, "must be a Node"),
        (lambda n: Node(postion=(1, 2)), TypeError, "postion"),
        (lambda n: Layers(-1), ValueError, "mask must be from 0"),
        (lambda n: Rect(0, 0, -1, 1), ValueError, "width must be zero or more"),
        (lambda n: Rect(HUGE, 0, HUGE, 1), ValueError, "overflow"),
        (lambda n: Sphere(-1), ValueError, "radius must be zero or more"),
        (lambda n: Polygon([(0, 0), (1, 1)]), ValueError, "at least 3 points"),
        (lambda n: Polygon([0, 0, 1, 1, 2, 0]), TypeError, "each point"),
        (lambda n: Polygon(3), TypeError, "sequence of"),
        (lambda n: Mask(np.ones((2, 2, 4))), ValueError, "alpha channel"),
        (lambda n: Mask([["a"]]), TypeError, "array of numbers"),
        (lambda n: Mask([[NAN]]), ValueError, "finite"),
        (lambda n: Ray((0, 0), (0, 0)), ValueError, "direction is zero"),
        (lambda n: Ray((0, 0), (0, 1), 2, 1), ValueError, "less than its near"),
        (lambda n: Camera(), TypeError, "use a PerspectiveCamera"),
        (lambda n: PerspectiveCamera(scale=0).ray(0, 0), ValueError, "zero scale"),
        (lambda n: PerspectiveCamera().project((1, 1, 0)), ValueError, "own plane"),
        (lambda n: OrthographicCamera(-HUGE, HUGE), ValueError, "overflows"),
    ],
)
def test_a_bad_call_changes_nothing(node, call, error, message):
    with pytest.raises(error, match=message):
        call(node)


@pytest.mark.parametrize(
    ("kind", "name", "value", "message"),
    [
        (PerspectiveCamera, "fov", 180, "between 0 and 180"),
        (PerspectiveCamera, "fov", 1e-320, "overflows"),
        (PerspectiveCamera, "aspect", 0, "aspect must be above zero"),
        (PerspectiveCamera, "near", 0, "near must be above zero"),
        (PerspectiveCamera, "far", 0.01, "more than its near"),
        (OrthographicCamera, "left", 1, "left and right are both 1"),
        (OrthographicCamera, "viewport", (0, 0, 0, 5), "a width and a height"),
    ],
)
def test_a_bad_camera_setting_changes_nothing(kind, name, value, message):
    camera = kind()
    with pytest.raises(ValueError, match=message):
        setattr(camera, name, value)
    assert (getattr(camera, name), camera.ray(1, 1)) == (getattr(kind(), name), kind().ray(1, 1))


@pytest.mark.parametrize("angle", range(8))
def test_a_zero_scale_between_two_rotations_has_no_inverse(angle):
    node = Node(angle=angle, scale=(0, 1.3)).add(Node("card", angle=0.7, scale=(1.1, 3)))
    with pytest.raises(ValueError, match=r"card.*zero scale"):
        node.world_to_local((1, 2))


def test_a_very_uneven_scale_has_an_inverse():
    assert Node(scale=(1e9, 1e-9)).world_to_local((1e9, 1e-9)) == pytest.approx((1, 1, 0))


@pytest.mark.parametrize(
    "kind", [int, np.float64, np.float32, np.int64, np.uint8, np.array, Fraction, Decimal]
)
def test_any_real_number_comes_back_as_a_plain_float(kind):
    two, scene = kind(2), Scene()
    node = Node(position=[two, two], scale=two, angle=two, shape=Circle(0, 0, two), z_order=two)
    values = [*node.position[:2], *node.scale, node.angle, node.shape.radius]
    assert [(type(value), value) for value in values] == [(float, 2)] * 7
    assert scene.add(node) is scene.pick(two, two)


def test_numpy_arrays_flags_and_masks_are_taken_and_copied():
    array = np.array([1.0, 2.0, 3.0])
    node = Node(np.str_("card"), position=array, scale=array[:2], visible=np.False_)
    node.layers = np.uint32(2**31)
    node.layers.enable(np.int8(30))
    node.shape = Polygon(np.array([[0, 0], [1, 0], [0, 1]]))
    array[:] = 0
    assert (node.name, node.position, node.scale) == ("card", (1, 2, 3), (1, 2, 1))
    assert (node.visible is False, node.layers.mask) == (True, 3 << 30)


@pytest.mark.filterwarnings("ignore:pkg_resources is deprecated")
def test_a_pygame_mask_is_read_bit_by_bit():
    bits = pytest.importorskip("pygame").Mask((70, 3))
    bits.set_at((66, 2))
    cells = Mask(bits).array
    assert (cells.shape, np.argwhere(cells).tolist()) == ((3, 70), [[2, 66]])


def test_pygame_values_are_taken():
    pygame = pytest.importorskip("pygame")
    scene, area = Scene(), pygame.Rect(0, 0, 4, 4)
    node = scene.add(Node(position=pygame.Vector2(1, 2), scale=pygame.Vector3(2, 2, 2)))
    assert node.local_to_world(pygame.Vector2(1, 1)) == (3, 4, 0)
    set_positions([node], [pygame.Vector2(10, 10)])
    for shape in (
        Rect(*area),
        own_shape(area),
        Polygon(map(pygame.Vector2, [(0, 0), (4, 0), (0, 4)])),
    ):
        node.shape = shape
        assert scene.pick(*pygame.Vector2(11, 11)) is node
    assert OrthographicCamera(viewport=area).viewport == Rect(0, 0, 4, 4)
    with pytest.raises(TypeError, match="such as Rect"):
        node.shape = area
