"""A three.js-style scene graph with no renderer: transforms, draw order, shapes and picking."""

from scenegraph._bulk import set_positions, world_matrices
from scenegraph._camera import Camera, OrthographicCamera, PerspectiveCamera
from scenegraph._hit_map import HitMap
from scenegraph._layers import Layers
from scenegraph._node import Node
from scenegraph._ray import Hit, Ray
from scenegraph._scene import Scene
from scenegraph._shapes import Box, Circle, Mask, Polygon, Rect, Shape, Sphere
from scenegraph._values import Euler, Quaternion, Vector2, Vector3

__all__ = [
    "Box",
    "Camera",
    "Circle",
    "Euler",
    "Hit",
    "HitMap",
    "Layers",
    "Mask",
    "Node",
    "OrthographicCamera",
    "PerspectiveCamera",
    "Polygon",
    "Quaternion",
    "Ray",
    "Rect",
    "Scene",
    "Shape",
    "Sphere",
    "Vector2",
    "Vector3",
    "set_positions",
    "world_matrices",
]
