"""Build a small UI with no window, send it input, and print who heard what."""

from dispatcher import (
    EventListenerKeyboard,
    EventListenerTouchOneByOne,
    Key,
    PointerEnter,
    Stage,
    Tap,
)
from scenegraph import Node, Rect

stage = Stage()
events = stage.events

table = stage.scene.add(Node("table", shape=Rect(0, 0, 640, 480)))
card = table.add(Node("card", shape=Rect.centered(70, 100), position=(200, 200), angle=0.3))
pause = table.add(Node("pause", shape=Rect(0, 0, 80, 30), position=(540, 20)))
dialog = stage.scene.add(Node("dialog", shape=Rect(220, 160, 200, 120), visible=False))
resume = dialog.add(Node("resume", shape=Rect(0, 0, 100, 30), position=(270, 230)))


def say(text: str) -> None:
    print(f"    {text}")


def open_dialog(_tap: Tap) -> None:
    say("pause heard the tap, and opens the dialog")
    dialog.visible = True
    stage.push_modal(dialog)


def close_dialog(_tap: Tap) -> None:
    say("resume heard the tap, and closes the dialog")
    dialog.visible = False


# Cocos's listeners and targeted events share one order.
events.add_event_listener_with_scene_graph_priority(
    EventListenerTouchOneByOne(
        on_touch_began=lambda touch, event: True,
        on_touch_ended=lambda touch, event: say(
            f"card heard its touch end at {touch.x:g}, {touch.y:g}"
        ),
    ),
    card,
)
events.add_event_listener_with_fixed_priority(
    EventListenerKeyboard(on_key_pressed=lambda key, event: say(f"priority -1 heard {key}")), -1
)
events.on(PointerEnter, lambda enter: say("card heard the mouse enter"), node=card)
events.on(Tap, lambda tap: say(f"table heard a tap on {tap.target.name}"), node=table)
events.on(Tap, open_dialog, node=pause)
events.on(Tap, close_dialog, node=resume)
events.on("score", lambda event: say(f"a custom listener heard the score {event.data}"))


def click(what: str, x: float, y: float) -> None:
    print(f"click {what}")
    stage.pointer_down(x, y)
    stage.pointer_up(x, y)


click("the card", 200, 200)
click("pause", 560, 30)
click("the card, which is now outside the modal", 200, 200)
print("press Escape")
stage.key_down(Key.ESCAPE)
stage.key_up(Key.ESCAPE)
click("resume", 300, 240)
print("send a custom event")
events.dispatch_custom_event("score", 21)
