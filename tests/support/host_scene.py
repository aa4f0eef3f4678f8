"""The scene that every adapter is tested on, and a log of what it hears."""

import dispatcher
from dispatcher import Stage
from scenegraph import Node, Rect

WIDTH, HEIGHT = 400, 300
# Points as a user sees them, from the top left.
BUTTON, CARD, FIELD, NOWHERE = (50, 40), (250, 40), (50, 140), (300, 250)

_FIELDS = {
    "PointerDown": ("position", "button", "modifiers", "touch_id"),
    "PointerUp": ("position", "button"),
    "PointerCancel": (),
    "PointerEnter": (),
    "PointerLeave": (),
    "Tap": ("count",),
    "DragStart": (),
    "DragEnd": ("position",),
    "DragCancel": (),
    "Wheel": ("position", "dx", "dy", "modifiers"),
    "KeyDown": ("key", "modifiers", "repeat"),
    "KeyUp": ("key", "modifiers"),
    "TextInput": ("text",),
    "TextComposition": ("text", "cursor"),
    "FocusGained": (),
    "ControllerDown": ("button", "controller"),
    "ControllerUp": ("button", "controller"),
    "ControllerMove": ("axis", "value", "controller"),
    "ControllerConnected": ("controller",),
    "ControllerDisconnected": ("controller",),
}


def make_stage(report, y_up=False):
    """Return a Stage that looks the same either way up, and passes `report` a line per event."""
    stage = Stage()
    stage.settings.dead_zone = 0

    def add(name, x, y, **options):
        y = HEIGHT - y - 60 if y_up else y
        return stage.scene.add(Node(name, shape=Rect(0, 0, 100, 60), position=(x, y), **options))

    add("button", 10, 10, focusable=True)
    stage.events.on(dispatcher.DragMove, lambda _: None, node=add("card", 210, 10))
    stage.events.on(
        dispatcher.TextInput, lambda _: None, node=add("field", 10, 110, focusable=True)
    )

    def word(event, field):
        value = getattr(event, field)
        match field:
            case "position":
                return f"{value.x:.0f},{HEIGHT - 1 - value.y if y_up else value.y:.0f}"
            case "modifiers":
                return "+".join(modifier.name.title() for modifier in value)
            case "repeat":
                return "repeat" if value else ""
            case "touch_id":
                return "" if value is None else f"finger{value}"
            case "dx" | "dy" | "value":
                return f"{value + 0.0:.2g}"
        return str(value)

    def hear(event):
        kind, target = type(event).__name__, getattr(event, "target", stage.scene)
        if kind in ("PointerEnter", "PointerLeave") and target is stage.scene:
            return
        words = [kind, target.name, *(word(event, field) for field in _FIELDS[kind])]
        report(" ".join(filter(None, words)))

    for kind in _FIELDS:
        stage.events.on(getattr(dispatcher, kind), hear, priority=-1)
    return stage


def only(lines, *kinds):
    """Return the lines of the events whose names start with any of `kinds`."""
    return [line for line in lines if line.startswith(kinds)]
