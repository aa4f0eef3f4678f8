import itertools
import math

import numpy as np
import pytest

from scenegraph import Box, Circle, Mask, Node, Polygon, Ray, Rect, Scene, Sphere, Vector2

NOTCHED = [(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)]
BOW_TIE = [(0, 0), (4, 4), (4, 0), (0, 4)]


@pytest.mark.parametrize(
    ("shape", "bounds", "inside", "outside"),
    [
        (Rect(1, 2, 3, 4), (1, 2, 3, 4), [(1, 2), (math.nextafter(4, 0), 5)], [(4, 2), (1, 6)]),
        (Rect(0.1, 0, 0.2, 1), (0.1, 0, 0.2, 1), [(0.1, 0)], [(math.nextafter(0.1, 0), 0)]),
        (Rect.centered(4, 2), (-2, -1, 4, 2), [(-2, -1), (0, 0)], [(2, 0)]),
        (Rect(0, 0, 0, 5), (0, 0, 0, 5), [], [(0, 0)]),
        (Circle(1, 1, 5), (-4, -4, 10, 10), [(4, 5), (6, 1)], [(5, 5)]),
        (Circle(0, 0, 0), (0, 0, 0, 0), [], [(0, 0)]),
        (Polygon(NOTCHED), (0, 0, 4, 4), [(0, 0), (0.5, 2), (3.5, 2)], [(2, 2), (4, 1)]),
        (Polygon(NOTCHED[::-1]), (0, 0, 4, 4), [(0, 0), (0.5, 2)], [(2, 2), (4, 1)]),
        (Polygon(BOW_TIE), (0, 0, 4, 4), [(1, 2), (3, 2)], [(2, 1), (2, 3)]),
        (Mask([[0, 0, 7], [1, 0, 0]]), (0, 0, 3, 2), [(2, 0), (0.9, 1.9)], [(3, 0), (-0.5, 1)]),
        (Mask(np.zeros((0, 0))), (0, 0, 0, 0), [], [(0, 0)]),
        (Box(2, 4, 6), (-1, -2, 2, 4), [(-1, -2), (0.9, 1.9)], [(1, 0)]),
        (Sphere(5), (-5, -5, 10, 10), [(3, 4)], [(4, 4)]),
    ],
)
def test_contains_bounds_and_pick_agree(shape, bounds, inside, outside):
    scene = Scene()
    node = scene.add(Node(shape=shape))
    assert shape.bounds == Rect(*bounds)
    for point in inside + outside:
        assert shape.contains(*point) is (point in inside)
        assert scene.pick(*point) is (node if point in inside else None)


def test_shapes_are_immutable_values():
    assert len({Rect(0, 0, 1, 1), Rect(0.0, 0, 1, 1), Mask([[1]]), Mask([[9]]), Sphere(1)}) == 3
    assert Polygon(NOTCHED).points[1] == Vector2(x=4, y=0)
    with pytest.raises(AttributeError):
        Rect(0, 0, 1, 1).width = 2


def test_a_mask_copies_its_array_in_any_memory_order():
    cells = np.array([[0, 1], [0, 0], [0, 0]]).T
    mask = Mask(cells)
    cells[:] = 1
    assert mask.array.tolist() == [[False, False, False], [True, False, False]]
    assert not mask.array.flags.writeable
    assert repr(mask) == "Mask(<3 wide, 2 high>)"


def rects(size):
    return [Rect(0, 0, size, size)]


def triangles(size):
    return [Polygon([(0, 0), corner, (size, size)]) for corner in ((size, 0), (0, size))]


CELLS = list(itertools.product(range(-3, 3), repeat=2))
# Corners, and the middles of edges and of diagonals.
SEAMS = list(itertools.product(np.arange(-2, 2.5, 0.5).tolist(), repeat=2))
ANGLES = [0, math.pi / 2, math.pi, -math.pi / 2, 5 * math.pi, math.pi / 4, 0.3]


@pytest.mark.parametrize("shapes", [rects, triangles, lambda size: [Box(size, size, 1)]])
@pytest.mark.parametrize(("size", "scale"), [(10, 1), (0.1, 1), (30, 1.1), (100, 0.1), (7, -3)])
@pytest.mark.parametrize("has_board", [True, False])
def test_every_point_of_a_seam_is_in_exactly_one_tile(shapes, size, scale, has_board):
    for angle in ANGLES:
        scene, frame = Scene(), Node(angle=angle, scale=scale)
        for (column, row), shape in itertools.product(CELLS, shapes(size)):
            tile = frame.add(Node(shape=shape, position=(column * size, row * size)))
            if not has_board:
                tile.position, tile.angle, tile.scale = tile.world_position, angle, scale
                scene.add(tile)
        scene.add(frame)
        for column, row in SEAMS:
            x, y, _ = frame.local_to_world((column * size, row * size))
            assert len(scene.pick_all(round(x, 15), round(y, 15))) == 1, (angle, column, row)


def test_a_scaled_tile_holds_its_low_edge():
    scene = Scene()
    tiles = [
        scene.add(Node(shape=Rect(0, 0, 30, 30), scale=1.1, position=(33 * index, 0)))
        for index in range(30)
    ]
    assert [scene.pick_all(33 * index, 0) for index in range(30)] == [[tile] for tile in tiles]


def test_a_slanting_ray_at_a_seam_meets_exactly_one_tile():
    scene = Scene()
    for cell in CELLS:
        scene.add(Node(shape=Rect(0, 0, 1, 1), position=cell))
    for x, y in SEAMS:
        assert len(scene.raycast(Ray((0.3, 7.1, 5), (x - 0.3, y - 7.1, -5)))) == 1


def test_hits_follow_a_turned_mirrored_and_zoomed_bar():
    scene = Scene()
    bar = scene.add(Node(shape=Rect(0, 0, 100, 10), angle=math.pi / 2))
    assert (scene.pick(-5, 90), scene.pick(90, 5)) == (bar, None)
    bar.scale = (-1, 1)
    assert (scene.pick(-5, -90), scene.pick(-5, 90)) == (bar, None)
    scene.scale = 2
    assert (scene.pick(-15, -190), scene.pick(-25, -190)) == (bar, None)


@pytest.mark.parametrize("zero", [0, (0, 1), (1, 0), (1, 1, 0)])
def test_a_zero_scale_hits_nothing_until_it_is_undone(zero):
    scene = Scene()
    parent = scene.add(Node(angle=0.3, scale=zero))
    node = parent.add(Node(shape=Circle(0, 0, 5), angle=1))
    assert scene.pick_all(0, 0) == scene.raycast(Ray((0, 0, 1), (0, 0, -1))) == []
    parent.scale = 1
    assert scene.pick(0, 0) is node


def test_only_the_part_within_every_clip_is_hit():
    scene = Scene()
    outer = scene.add(Node(shape=Rect(0, 0, 10, 99), clip=True))
    inner = outer.add(Node(clip=True)).add(Node(shape=Rect(0, 0, 99, 10), clip=True))
    button = inner.add(Node(shape=Rect(5, 5, 10, 10)))
    assert [scene.pick(*at) for at in [(7, 7), (12, 7), (7, 12)]] == [button, None, outer]


def test_pick_skips_a_pass_through_subtree_and_pick_all_lists_it():
    scene, shape = Scene(), Rect(0, 0, 1, 1)
    back = scene.add(Node(shape=shape))
    front = scene.add(Node(pass_through=True)).add(Node(shape=shape))
    assert (scene.pick(0, 0), scene.pick_all(0, 0)) == (back, [front, back])
