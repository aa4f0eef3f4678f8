"""Draw who gets a press where, in a scene with faults: python examples/hit_map.py [FILE.png]"""

import sys

from dispatcher import Stage
from dispatcher.testing import User
from scenegraph import Circle, Node, Rect

stage = Stage()
add = stage.scene.add
add(Node("table", shape=Rect(0, 0, 620, 360)))
add(Node("close", shape=Rect(24, 24, 8, 8)))
for index, name in enumerate(["ace", "king", "queen", "jack"]):
    place, angle = (130 + 27 * index, 240), 0.28 * (index - 1.5)
    add(Node(name, shape=Rect(-45, -135, 90, 130), position=place, angle=angle))
add(Node("chip", shape=Circle(310, 200, 32)))
rows = add(Node("list", shape=Rect(0, 0, 170, 150), position=(420, 30), clip=True))
for index in range(4):
    rows.add(Node(f"row {index + 1}", shape=Rect(10, 10 + 48 * index, 150, 40)))
add(Node("deal", shape=Rect(0, 0, 120, 40), position=(420, 285)))
add(Node("toast", shape=Rect.centered(290, 90), position=(460, 300), angle=-0.08))

print(User(stage).hit_map("deal").save(sys.argv[1] if len(sys.argv) > 1 else "hit-map.png"))
