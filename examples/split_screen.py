"""One 3D scene through two cameras. Hover, click or drag a box in either half; needs pygame.

Run it with: python examples/split_screen.py
"""

import itertools
import math

import pygame

from dispatcher import DragMove, Stage, Tap
from dispatcher.adapters.pygame import PygameAdapter
from scenegraph import Box, Camera, Node, PerspectiveCamera, Rect

HALF, HEIGHT = 480, 480
COLORS = {"red": "#e5534b", "green": "#57ab5a", "blue": "#539bf5", "gold": "#daaa3f"}
# Each face of the unit cube: its outward direction, and its corners in order.
FACES = [
    (
        [side * (index == axis) for index in range(3)],
        [
            (*(u, v)[:axis], side / 2, *(u, v)[axis:])
            for u, v in [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        ],
    )
    for axis, side in itertools.product(range(3), (-1, 1))
]


def make_stage() -> Stage:
    """Return boxes that stand on the ground, z being up, and a camera for each half."""
    stage = Stage()
    for name, (x, y) in zip(COLORS, itertools.product((-1.2, 1.2), repeat=2), strict=True):
        box = stage.scene.add(Node(name, shape=Box(1, 1, 1), position=(x, y, 0.5)))
        stage.events.on(Tap, turn, node=box)
        stage.events.on(DragMove, slide, node=box)
    for left, position in [(0, (2, -7, 4)), (HALF, (6, 3, 7))]:
        camera = PerspectiveCamera(45, HALF / HEIGHT, viewport=(left, 0, HALF, HEIGHT))
        camera.position = position
        camera.look_at((0, 0, 0), up=(0, 0, 1))
        stage.cameras = [*stage.cameras, camera]
    return stage


def turn(tap: Tap) -> None:
    tap.target.angle += math.pi / 8


def slide(drag: DragMove) -> None:
    box = drag.target
    box.x = min(max(box.x + drag.delta.x, -2.5), 2.5)
    box.y = min(max(box.y + drag.delta.y, -2.5), 2.5)


def draw(screen: pygame.Surface, stage: Stage, camera: Camera, view: Rect) -> None:
    def on_screen(point: tuple[float, ...]) -> tuple[float, float]:
        x, y, _ = camera.project(point)
        return view.x + (1 + x) * view.width / 2, view.y + (1 - y) * view.height / 2

    screen.set_clip(pygame.Rect(*view))
    screen.fill("#161b22")
    for line in range(-3, 4):
        pygame.draw.aaline(screen, "#39424e", on_screen((line, -3)), on_screen((line, 3)))
        pygame.draw.aaline(screen, "#39424e", on_screen((-3, line)), on_screen((3, line)))
    eye = camera.world_position
    for box in sorted(stage.scene.children, key=lambda box: -math.dist(box.world_position, eye)):
        local_eye = box.world_to_local(eye)
        for (x, y, z), corners in FACES:
            if x * local_eye.x + y * local_eye.y + z * local_eye.z > 0.5:
                outline = [on_screen(box.local_to_world(corner)) for corner in corners]
                shade = 0.4 * abs(x) + 0.22 * abs(y)
                pygame.draw.polygon(
                    screen, pygame.Color(COLORS[box.name]).lerp("black", shade), outline
                )
                if box is stage.hovered:
                    pygame.draw.lines(screen, "white", True, outline, 2)
    pygame.draw.rect(screen, "black", pygame.Rect(*view), 2)


def main() -> None:
    pygame.init()
    pygame.display.set_caption("Split screen: click to turn a box, drag to slide it")
    screen = pygame.display.set_mode((2 * HALF, HEIGHT))
    stage = make_stage()
    adapter, clock = PygameAdapter(stage), pygame.time.Clock()
    while True:
        for event in pygame.event.get():
            if not adapter.feed(event) and event.type == pygame.QUIT:
                return
        stage.update(clock.tick(60) / 1000)
        for camera in stage.cameras:
            if camera.viewport is not None:
                draw(screen, stage, camera, camera.viewport)
        pygame.display.flip()


if __name__ == "__main__":
    main()
