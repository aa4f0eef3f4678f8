"""Names for keys, modifiers, mouse buttons and the parts of a controller."""

from enum import Flag, StrEnum, auto


class Key(StrEnum):
    """A key, by what it is labelled in the user's layout when no modifier is held.

    Each is also its lower-case name as a string: `Key.PAGE_UP == "page_up"`. A key that has no
    name here is passed as a plain string, such as `"ä"`.
    """

    A = auto()
    B = auto()
    C = auto()
    D = auto()
    E = auto()
    F = auto()
    G = auto()
    H = auto()
    I = auto()  # noqa: E741
    J = auto()
    K = auto()
    L = auto()
    M = auto()
    N = auto()
    O = auto()  # noqa: E741
    P = auto()
    Q = auto()
    R = auto()
    S = auto()
    T = auto()
    U = auto()
    V = auto()
    W = auto()
    X = auto()
    Y = auto()
    Z = auto()
    DIGIT_0 = "0"
    DIGIT_1 = "1"
    DIGIT_2 = "2"
    DIGIT_3 = "3"
    DIGIT_4 = "4"
    DIGIT_5 = "5"
    DIGIT_6 = "6"
    DIGIT_7 = "7"
    DIGIT_8 = "8"
    DIGIT_9 = "9"
    F1 = auto()
    F2 = auto()
    F3 = auto()
    F4 = auto()
    F5 = auto()
    F6 = auto()
    F7 = auto()
    F8 = auto()
    F9 = auto()
    F10 = auto()
    F11 = auto()
    F12 = auto()
    ESCAPE = auto()
    TAB = auto()
    ENTER = auto()
    SPACE = auto()
    BACKSPACE = auto()
    DELETE = auto()
    INSERT = auto()
    HOME = auto()
    END = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    LEFT_SHIFT = auto()
    RIGHT_SHIFT = auto()
    LEFT_CTRL = auto()
    RIGHT_CTRL = auto()
    LEFT_ALT = auto()
    RIGHT_ALT = auto()
    LEFT_META = auto()
    RIGHT_META = auto()
    CAPS_LOCK = auto()
    NUM_LOCK = auto()
    SCROLL_LOCK = auto()
    PRINT_SCREEN = auto()
    PAUSE = auto()
    MENU = auto()
    MINUS = auto()
    PLUS = auto()
    EQUAL = auto()
    COMMA = auto()
    PERIOD = auto()
    SLASH = auto()
    BACKSLASH = auto()
    SEMICOLON = auto()
    APOSTROPHE = auto()
    GRAVE = auto()
    LEFT_BRACKET = auto()
    RIGHT_BRACKET = auto()
    KP_0 = auto()
    KP_1 = auto()
    KP_2 = auto()
    KP_3 = auto()
    KP_4 = auto()
    KP_5 = auto()
    KP_6 = auto()
    KP_7 = auto()
    KP_8 = auto()
    KP_9 = auto()
    KP_ENTER = auto()
    KP_PLUS = auto()
    KP_MINUS = auto()
    KP_MULTIPLY = auto()
    KP_DIVIDE = auto()
    KP_PERIOD = auto()


class Modifiers(Flag):
    """The modifier keys that are held. `META` is Command on a Mac, and else the Windows key."""

    NONE = 0
    SHIFT = 1
    CTRL = 2
    ALT = 4
    META = 8


class MouseButton(StrEnum):
    """A button of the mouse."""

    LEFT = auto()
    RIGHT = auto()
    MIDDLE = auto()
    BACK = auto()
    FORWARD = auto()


class ControllerButton(StrEnum):
    """A button of a game controller, by its place on an Xbox pad. `A` confirms."""

    A = auto()
    B = auto()
    X = auto()
    Y = auto()
    DPAD_UP = auto()
    DPAD_DOWN = auto()
    DPAD_LEFT = auto()
    DPAD_RIGHT = auto()
    LEFT_SHOULDER = auto()
    RIGHT_SHOULDER = auto()
    LEFT_STICK = auto()
    RIGHT_STICK = auto()
    START = auto()
    BACK = auto()
    GUIDE = auto()


class ControllerAxis(StrEnum):
    """An axis of a game controller. Sticks run -1 to 1, +x right and +y down; triggers 0 to 1."""

    LEFT_X = auto()
    LEFT_Y = auto()
    RIGHT_X = auto()
    RIGHT_Y = auto()
    LEFT_TRIGGER = auto()
    RIGHT_TRIGGER = auto()
