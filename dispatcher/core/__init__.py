"""The event dispatcher: listeners, their order, the queue and the trace."""

from dispatcher.core._controls import ControllerAxis, ControllerButton, Key, Modifiers, MouseButton
from dispatcher.core._dispatcher import EventDispatcher
from dispatcher.core._engine.event import EventCustom
from dispatcher.core._engine.handles import EventListener, EventListenerCustom, EventListenerTyped
from dispatcher.core._errors import DispatchDepthError
from dispatcher.core._event import Event
from dispatcher.core._events import (
    EventAcceleration,
    EventController,
    EventFocus,
    EventKeyboard,
    EventMouse,
    EventTouch,
    InputEvent,
    NodeEntered,
    NodeExited,
    Touch,
)
from dispatcher.core._kinds import (
    ControllerAction,
    EventType,
    ListenerType,
    MouseAction,
    Skip,
    TouchPhase,
)
from dispatcher.core._listeners import (
    EventListenerAcceleration,
    EventListenerController,
    EventListenerFocus,
    EventListenerKeyboard,
    EventListenerMouse,
    EventListenerTouchAllAtOnce,
    EventListenerTouchOneByOne,
)
from dispatcher.core._ties import Receiver
from dispatcher.core._trace import Trace, TracedEvent, TracedTurn
from scenegraph._engine.record import COMPILED

__all__ = [
    "COMPILED",
    "ControllerAction",
    "ControllerAxis",
    "ControllerButton",
    "DispatchDepthError",
    "Event",
    "EventAcceleration",
    "EventController",
    "EventCustom",
    "EventDispatcher",
    "EventFocus",
    "EventKeyboard",
    "EventListener",
    "EventListenerAcceleration",
    "EventListenerController",
    "EventListenerCustom",
    "EventListenerFocus",
    "EventListenerKeyboard",
    "EventListenerMouse",
    "EventListenerTouchAllAtOnce",
    "EventListenerTouchOneByOne",
    "EventListenerTyped",
    "EventMouse",
    "EventTouch",
    "EventType",
    "InputEvent",
    "Key",
    "ListenerType",
    "Modifiers",
    "MouseAction",
    "MouseButton",
    "NodeEntered",
    "NodeExited",
    "Receiver",
    "Skip",
    "Touch",
    "TouchPhase",
    "Trace",
    "TracedEvent",
    "TracedTurn",
]
