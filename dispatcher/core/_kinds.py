"""The enumerations that classify events and listeners."""

from enum import IntEnum, StrEnum, auto


class EventType(StrEnum):
    """The family of an `Event`. `TYPED` is every class that is heard with `on`."""

    TOUCH = auto()
    KEYBOARD = auto()
    MOUSE = auto()
    ACCELERATION = auto()
    FOCUS = auto()
    CONTROLLER = auto()
    CUSTOM = auto()
    TYPED = auto()


class ListenerType(IntEnum):
    """The family of an `EventListener`."""

    TOUCH_ONE_BY_ONE = auto()
    TOUCH_ALL_AT_ONCE = auto()
    KEYBOARD = auto()
    MOUSE = auto()
    ACCELERATION = auto()
    FOCUS = auto()
    CONTROLLER = auto()
    CUSTOM = auto()
    TYPED = auto()


class TouchPhase(StrEnum):
    """Where touches are in their lives."""

    BEGAN = auto()
    MOVED = auto()
    ENDED = auto()
    CANCELLED = auto()


class MouseAction(StrEnum):
    """What the mouse did."""

    DOWN = auto()
    UP = auto()
    MOVE = auto()
    SCROLL = auto()


class ControllerAction(StrEnum):
    """What a game controller did."""

    CONNECTED = auto()
    DISCONNECTED = auto()
    BUTTON_DOWN = auto()
    BUTTON_UP = auto()
    AXIS = auto()


class Skip(StrEnum):
    """Why a listener was not called at its turn, or a node was not reached by a pointer."""

    REMOVED = "removed"
    WAITING = "added during this dispatch"
    DISABLED = "disabled"
    PAUSED = "paused"
    DETACHED = "not in the scene"
    HIDDEN = "hidden"
    CLIPPED = "clipped"
    WRONG_LAYER = "wrong layer"
    PASS_THROUGH = "pass-through"
    OUTSIDE_MODAL = "outside the modal"
    COVERED = "covered"
    TYPING = "typed into the focused node"
    SWALLOWED = "swallowed"
    STOPPED = "stopped"
    UNOPENED = "did not hear the opening event"
