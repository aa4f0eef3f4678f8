"""Small scenes for the test kit's own tests."""

from dispatcher import DragMove, Drop, EventListenerTouchOneByOne, Stage, Tap
from scenegraph import Node, Rect


def box(parent, name, x, y, width, height, **keywords):
    return parent.add(Node(name, shape=Rect(0, 0, width, height), position=(x, y), **keywords))


def hear(stage, node, *kinds):
    """Listen on a node, for taps unless told otherwise, and return the list of events."""
    heard = []
    for kind in kinds or [Tap]:
        stage.events.on(kind, heard.append, node=node)
    return heard


def hear_touches(stage, node, *, claims=True, swallows=False):
    began = []

    def on_began(touch, _event):
        began.append((touch.x, touch.y))
        return claims

    listener = EventListenerTouchOneByOne(on_began, swallow_touches=swallows)
    if node is None:
        stage.events.add_event_listener_with_fixed_priority(listener, -1)
    else:
        stage.events.add_event_listener_with_scene_graph_priority(listener, node)
    return began


def make_draggable(stage, node):
    def follow(drag):
        node.position = (node.x + drag.delta.x, node.y + drag.delta.y)

    stage.events.on(DragMove, follow, node=node)


def table():
    """Return a stage with a button, a card and a pile, and a log of what befalls them."""
    stage, log = Stage(), []
    deal = box(stage.scene, "deal", 20, 20, 120, 40, focusable=True)
    pile = box(stage.scene, "pile", 300, 100, 80, 120)
    card = box(stage.scene, "card", 20, 100, 60, 90)
    make_draggable(stage, card)
    stage.events.on(Tap, lambda tap: log.append(f"deal x{tap.count}"), node=deal)
    stage.events.on(Drop, lambda drop: log.append(f"{drop.source.name} on pile"), node=pile)
    return stage, log
