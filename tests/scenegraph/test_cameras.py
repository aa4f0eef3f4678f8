import math

import numpy as np
import pytest

from scenegraph import (
    Box,
    Circle,
    Hit,
    Node,
    OrthographicCamera,
    PerspectiveCamera,
    Ray,
    Rect,
    Scene,
    Sphere,
)

NDC = np.random.default_rng(1).uniform(-1, 1, (10, 3))


@pytest.fixture(
    params=[
        lambda: PerspectiveCamera(60, 1.5, 0.5, 40),
        lambda: OrthographicCamera(-3, 7, 5, 1, 0.5, 40),
        lambda: OrthographicCamera(0, 800, 0, 600),
    ],
    ids=["perspective", "off-centre", "y-down"],
)
def camera(request):
    camera = Node(position=(1, 2, 3), angle=0.4, scale=(2, 1, 3)).add(request.param())
    camera.position, camera.rotation = (4, -5, 6), (0.3, -0.8, 2)
    return camera


def test_projection_matrices_are_those_of_opengl():
    np.testing.assert_allclose(
        PerspectiveCamera(90, 2, 1, 3).projection_matrix,
        [[0.5, 0, 0, 0], [0, 1, 0, 0], [0, 0, -2, -3], [0, 0, -1, 0]],
    )
    np.testing.assert_allclose(
        OrthographicCamera(0, 4, 3, 1, 1, 5).projection_matrix,
        [[0.5, 0, 0, -1], [0, 1, 0, -2], [0, 0, -0.5, -1.5], [0, 0, 0, 1]],
    )


def test_project_and_unproject_agree_with_the_matrices(camera):
    view = camera.matrix_world_inverse
    np.testing.assert_allclose(view @ camera.matrix_world, np.eye(4), atol=1e-12)
    for ndc in NDC:
        point = camera.unproject(ndc)
        clip = camera.projection_matrix @ view @ [*point, 1]
        assert clip[:3] / clip[3] == pytest.approx(ndc)
        assert camera.project(point) == pytest.approx(ndc)


def test_a_ray_runs_from_the_near_plane_to_the_far_one(camera):
    for x, y, _ in NDC:
        ray = camera.ray(x, y)
        assert math.hypot(*ray.direction) == pytest.approx(1)
        assert camera.project(ray.at(ray.near)) == pytest.approx((x, y, -1))
        assert camera.project(ray.at(ray.far)) == pytest.approx((x, y, 1))


def test_where_rays_start():
    assert PerspectiveCamera(position=(1, 2, 3)).ray(1, 1).origin == (1, 2, 3)
    assert OrthographicCamera(0, 8, 6, 0, 1, 9).ray(1, 1) == Ray((8, 6, 0), (0, 0, -1), 1, 9)


def test_settings_take_effect_at_once():
    wide, flat = PerspectiveCamera(), OrthographicCamera()
    wide.fov, wide.aspect, wide.near, wide.far = 90, 2, 1, 3
    flat.left, flat.right, flat.top, flat.bottom = 0, 4, 3, 1
    assert (wide.fov, flat.right) == (90, 4)
    assert wide.ray(1, 1) == PerspectiveCamera(90, 2, 1, 3).ray(1, 1)
    assert flat.ray(1, -1).origin == (4, 1, 0)


def test_a_viewport_is_a_rect_or_none():
    camera = PerspectiveCamera(viewport=(0, 0, 8, 6), name="eye")
    assert (camera.viewport, camera.name) == (Rect(0, 0, 8, 6), "eye")
    camera.viewport = None
    assert camera.viewport is None


def distances(scene, ray):
    return [(hit.node.name, pytest.approx(hit.distance)) for hit in scene.raycast(ray)]


@pytest.fixture
def row():
    scene = Scene()
    scene.add(Node("disc", shape=Circle(0, 0, 1), position=(0, 0, -20), pass_through=True))
    scene.add(Node("box", shape=Box(2, 2, 2), position=(0, 0, -5)))
    scene.add(Node("egg", shape=Sphere(1), position=(0, 0, -10), scale=(1, 1, 2)))
    return scene


def test_raycast_lists_first_surfaces_nearest_first(row):
    ray = Ray((0, 0, 0), (0, 0, -9))
    assert distances(row, ray) == [("box", 4), ("egg", 8), ("disc", 20)]
    assert row.raycast(ray)[0] == Hit(node=row.find("box"), distance=4, point=(0, 0, -4))
    assert distances(row, Ray((0, 0, -30), (0, 0, 1))) == [("disc", 10), ("egg", 18), ("box", 24)]


def test_a_ray_keeps_to_its_range_and_from_inside_meets_the_far_wall(row):
    assert distances(row, Ray((0, 0, 0), (0, 0, -1), near=5, far=19)) == [("box", 6), ("egg", 8)]
    assert distances(row, Ray((0, 0, -10), (1, 0, 0))) == [("egg", 1)]
    assert distances(row, Ray((0, 0, 0), (0, 0, 1))) == []


def test_a_flat_shape_seen_edge_on_is_missed(row):
    assert row.raycast(Ray((-5, 0, -20), (1, 0, 0))) == []


def test_nodes_in_one_plane_come_front_to_back():
    scene = Scene()
    for index in range(20):
        scene.add(Node(shape=Circle(0, 0, 99), angle=index, scale=1 + index / 7, z_order=index % 3))
    scene.rotation = (0.4, 0.5, 0.6)
    hits = scene.raycast(Ray((1, 2, 9), (0.1, -0.2, -1)))
    assert [hit.node for hit in hits] == list(scene.draw_order())[:0:-1]
