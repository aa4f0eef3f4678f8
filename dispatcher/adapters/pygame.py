"""Input from pygame-ce or pygame."""

import itertools
import reprlib
from collections.abc import Callable

from dispatcher import Key, MouseButton, Stage, key_for
from dispatcher.adapters._adapter import Adapter, missing_host
from dispatcher.adapters._key_names import ModifierMasks

try:
    import pygame
except ModuleNotFoundError as error:
    raise missing_host("pygame", "pygame-ce") from error

from pygame.event import Event

from dispatcher.adapters._pygame_controllers import Controllers

__all__ = ["PygameAdapter"]

_MODIFIERS = ModifierMasks(pygame.KMOD_SHIFT, pygame.KMOD_CTRL, pygame.KMOD_ALT, pygame.KMOD_GUI)
_BUTTONS = {
    pygame.BUTTON_LEFT: MouseButton.LEFT,
    pygame.BUTTON_MIDDLE: MouseButton.MIDDLE,
    pygame.BUTTON_RIGHT: MouseButton.RIGHT,
    pygame.BUTTON_X1: MouseButton.BACK,
    pygame.BUTTON_X2: MouseButton.FORWARD,
}
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
_KEYS: dict[int, str] = {
    pygame.K_ESCAPE: Key.ESCAPE, pygame.K_TAB: Key.TAB, pygame.K_RETURN: Key.ENTER,
    pygame.K_BACKSPACE: Key.BACKSPACE, pygame.K_DELETE: Key.DELETE, pygame.K_INSERT: Key.INSERT,
    pygame.K_HOME: Key.HOME, pygame.K_END: Key.END,
    pygame.K_PAGEUP: Key.PAGE_UP, pygame.K_PAGEDOWN: Key.PAGE_DOWN,
    pygame.K_LEFT: Key.LEFT, pygame.K_RIGHT: Key.RIGHT, pygame.K_UP: Key.UP,
    pygame.K_DOWN: Key.DOWN,
    pygame.K_LSHIFT: Key.LEFT_SHIFT, pygame.K_RSHIFT: Key.RIGHT_SHIFT,
    pygame.K_LCTRL: Key.LEFT_CTRL, pygame.K_RCTRL: Key.RIGHT_CTRL,
    pygame.K_LALT: Key.LEFT_ALT, pygame.K_RALT: Key.RIGHT_ALT,
    pygame.K_LGUI: Key.LEFT_META, pygame.K_RGUI: Key.RIGHT_META,
    pygame.K_CAPSLOCK: Key.CAPS_LOCK, pygame.K_NUMLOCK: Key.NUM_LOCK,
    pygame.K_SCROLLLOCK: Key.SCROLL_LOCK, pygame.K_PRINTSCREEN: Key.PRINT_SCREEN,
    pygame.K_PAUSE: Key.PAUSE, pygame.K_MENU: Key.MENU,
    0x40000065: Key.MENU,  # SDLK_APPLICATION, the menu key of a PC, which pygame does not name.
    pygame.K_KP_ENTER: Key.KP_ENTER, pygame.K_KP_PLUS: Key.KP_PLUS,
    pygame.K_KP_MINUS: Key.KP_MINUS, pygame.K_KP_MULTIPLY: Key.KP_MULTIPLY,
    pygame.K_KP_DIVIDE: Key.KP_DIVIDE, pygame.K_KP_PERIOD: Key.KP_PERIOD,
    **{getattr(pygame, f"K_KP{digit}"): Key(f"kp_{digit}") for digit in range(10)},
    **{getattr(pygame, f"K_F{number}"): key_for(f"f{number}") for number in range(1, 16)},
}  # fmt: skip
# SDL sets this bit in the code of a key that has no character.
_NO_CHARACTER = 1 << 30
# The touch device of the fingers that SDL makes from a mouse.
_MOUSE_AS_FINGER = -1
# The delay and the interval of key repeat in a text field, in milliseconds.
_REPEAT = 400, 35


class PygameAdapter(Adapter):
    """Translates the events that it is fed. Points are the display surface's pixels.

    Controllers are opened, now and as they are plugged in. Keys repeat while `stage.is_typing`, and
    always once the application has called `pygame.key.set_repeat`. pygame's text input is on from
    the start, and other code may rely on that; with `text_only_while_typing` it is on only while
    `stage.is_typing`, so that an input method cannot take the keys of a game.
    """

    def __init__(self, stage: Stage, *, text_only_while_typing: bool = False) -> None:
        super().__init__(stage)
        self._text_only_while_typing = text_only_while_typing
        self._controllers = Controllers(stage)
        self._mouse_position: tuple[float, float] | None = None
        self._fingers: dict[tuple[int, int], int] = {}
        self._has_set_repeat = False
        self._follow_focus(self._switch_text_input)
        self._switch_text_input(None)

    def feed(self, event: Event) -> bool:
        """Translate one event, and return whether the scene used it. Unknown ones are not used."""
        try:
            kind = event.type
        except AttributeError:
            raise TypeError(
                f"feed takes one event from pygame.event.get(), not {reprlib.repr(event)}"
            ) from None
        if self._is_closed:
            return False
        translate = _TRANSLATORS.get(kind)
        return self._controllers.feed(event) if translate is None else translate(self, event)

    def _detach(self) -> None:
        if pygame.display.get_init():
            self._switch_repeat(False)
            if self._text_only_while_typing:
                pygame.key.start_text_input()
        self._controllers.close()

    def _switch_text_input(self, _event: object) -> None:
        if not pygame.display.get_init():
            return
        self._switch_repeat(self._stage.is_typing)
        if self._stage.is_typing:
            area = self._typing_area()
            if area is not None:
                pygame.key.set_text_input_rect(pygame.Rect(*area))
            pygame.key.start_text_input()
        elif self._text_only_while_typing:
            pygame.key.stop_text_input()

    def _switch_repeat(self, is_typing: bool) -> None:
        """Let a held Backspace go on erasing, unless the application has a setting of its own."""
        if is_typing and not pygame.key.get_repeat()[0]:
            pygame.key.set_repeat(*_REPEAT)
            self._has_set_repeat = True
        elif self._has_set_repeat and not is_typing:
            self._has_set_repeat = False
            if pygame.key.get_repeat() == _REPEAT:
                pygame.key.set_repeat()

    def _copy_is_used(self, position: tuple[float, float]) -> bool:
        """Answer for the mouse event that SDL sends ahead of a finger's or the wheel's own."""
        return self._stage.modal is not None or self._stage.pick(*position) is not None

    # Mouse events carry no modifiers, and `key.get_mods` is ahead of the queue. So these leave
    # the Stage to follow the modifier keys.

    def _mouse_move(self, event: Event) -> bool:
        if getattr(event, "touch", False):
            return self._copy_is_used(event.pos)
        x, y = self._mouse_position = event.pos
        return self._stage.pointer_move(x, y)

    def _mouse_button(self, event: Event) -> bool:
        if getattr(event, "touch", False):
            return self._copy_is_used(event.pos)
        x, y = event.pos
        # Some releases leave the wheel's copies in window pixels when the display is scaled.
        if event.button not in _WHEEL_BUTTONS or not _is_scaled():
            self._mouse_position = x, y
        button = _BUTTONS.get(event.button)
        if button is None:
            return event.button in _WHEEL_BUTTONS and self._copy_is_used(self._mouse_point())
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._stage.pointer_down(x, y, button=button)
        return self._stage.pointer_up(x, y, button=button)

    def _mouse_point(self) -> tuple[float, float]:
        if self._mouse_position is not None:
            return self._mouse_position
        return pygame.mouse.get_pos() if pygame.display.get_init() else (0, 0)

    def _wheel(self, event: Event) -> bool:
        position = getattr(event, "pos", None)
        if position is None:
            position = self._mouse_point()
        dx, dy = getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
        return self._stage.wheel(position[0], position[1], dx, dy)

    def _finger(self, event: Event) -> bool:
        finger = getattr(event, "touch_id", 0), event.finger_id
        size = _drawing_size(event)
        if finger[0] == _MOUSE_AS_FINGER or size is None:
            return False
        x, y = event.x * size[0], event.y * size[1]
        fingers = self._fingers
        if event.type == pygame.FINGERDOWN:
            free = next(number for number in itertools.count() if number not in fingers.values())
            return self._stage.pointer_down(x, y, touch_id=fingers.setdefault(finger, free))
        if finger not in fingers:
            return False
        if event.type == pygame.FINGERMOTION:
            return self._stage.pointer_move(x, y, touch_id=fingers[finger])
        return self._stage.pointer_up(x, y, touch_id=fingers.pop(finger))

    def _key(self, event: Event) -> bool:
        code = event.key
        key = _KEYS.get(code)
        if key is None:
            if not ord(" ") <= code < _NO_CHARACTER:
                return False
            key = key_for(chr(code))
        bits = getattr(event, "mod", None)
        modifiers = self._stage.modifiers if bits is None else _MODIFIERS.read(bits)
        if event.type == pygame.KEYDOWN:
            return self._keyboard.down(code, key, modifiers)
        return self._keyboard.up(code, key, modifiers)

    def _text(self, event: Event) -> bool:
        return self._keyboard.text(event.text)

    def _composition(self, event: Event) -> bool:
        return self._stage.compose(event.text, getattr(event, "start", None))

    def _blur(self, _event: Event) -> bool:
        self._fingers.clear()
        self._keyboard.blur()
        return False

    def _leave(self, _event: Event) -> bool:
        self._stage.pointer_exit()
        return False


def _is_scaled() -> bool:
    surface = pygame.display.get_surface()
    return surface is not None and surface.get_size() != pygame.display.get_window_size()


def _drawing_size(event: Event) -> tuple[int, int] | None:
    """Return the size that a finger's 0 to 1 spans: the surface's, which `SCALED` keeps logical."""
    surface = pygame.display.get_surface()
    if surface is not None:
        return surface.get_size()
    size: tuple[int, int] | None = getattr(getattr(event, "window", None), "size", None)
    return size


_TRANSLATORS: dict[int, Callable[[PygameAdapter, Event], bool]] = {
    pygame.MOUSEMOTION: PygameAdapter._mouse_move,
    pygame.MOUSEBUTTONDOWN: PygameAdapter._mouse_button,
    pygame.MOUSEBUTTONUP: PygameAdapter._mouse_button,
    pygame.MOUSEWHEEL: PygameAdapter._wheel,
    pygame.FINGERDOWN: PygameAdapter._finger,
    pygame.FINGERMOTION: PygameAdapter._finger,
    pygame.FINGERUP: PygameAdapter._finger,
    pygame.KEYDOWN: PygameAdapter._key,
    pygame.KEYUP: PygameAdapter._key,
    pygame.TEXTINPUT: PygameAdapter._text,
    pygame.TEXTEDITING: PygameAdapter._composition,
    pygame.WINDOWFOCUSLOST: PygameAdapter._blur,
    pygame.WINDOWLEAVE: PygameAdapter._leave,
}
