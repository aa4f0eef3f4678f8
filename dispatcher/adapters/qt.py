"""Input from a Qt widget, through PySide6."""

import reprlib

from dispatcher import Modifiers, MouseButton, Stage
from dispatcher.adapters._adapter import Adapter, missing_host

try:
    from PySide6.QtCore import QEvent, QRectF, Qt
except ModuleNotFoundError as error:
    raise missing_host("qt", "PySide6-Essentials") from error

from PySide6.QtGui import (
    QCursor,
    QEventPoint,
    QGuiApplication,
    QInputDevice,
    QInputMethodEvent,
    QInputMethodQueryEvent,
    QKeyEvent,
    QMouseEvent,
    QTouchEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QWidget
from shiboken6 import isValid

from dispatcher.adapters._qt_filter import Filter, Translators
from dispatcher.adapters._qt_keys import key_of, modifiers_of

__all__ = ["QtAdapter"]

_BUTTONS = {
    Qt.MouseButton.LeftButton: MouseButton.LEFT,
    Qt.MouseButton.RightButton: MouseButton.RIGHT,
    Qt.MouseButton.MiddleButton: MouseButton.MIDDLE,
    Qt.MouseButton.BackButton: MouseButton.BACK,
    Qt.MouseButton.ForwardButton: MouseButton.FORWARD,
}
_NOTCH = 120
_PLATFORMS_WHERE_ALT_TURNS_THE_WHEEL = ("xcb", "windows")
_TOUCH_SCREEN = QInputDevice.DeviceType.TouchScreen


class QtAdapter(Adapter):
    """Attaches itself to a widget until it is closed. Points are the widget's logical pixels.

    Input that the scene uses does not reach the widget or its parents. The widget is made to
    track the mouse and to take touches, the focus and an input method; `close` undoes that.
    For a scroll area, such as a `QGraphicsView`, points are the viewport's. A callback's exception
    goes to `sys.excepthook`.
    """

    def __init__(self, stage: Stage, widget: QWidget) -> None:
        super().__init__(stage)
        if not isinstance(widget, QWidget):
            raise TypeError(f"QtAdapter needs a QWidget, not {reprlib.repr(widget)}")
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        self._typist = typist = surface.focusProxy() or surface
        self._latest_press: tuple[MouseButton, bool] | None = None
        self._fingers: set[int] = set()
        needed = [
            (surface, Qt.WidgetAttribute.WA_MouseTracking),
            (surface, Qt.WidgetAttribute.WA_AcceptTouchEvents),
            (typist, Qt.WidgetAttribute.WA_InputMethodEnabled),
        ]
        self._attributes = [(each, name) for each, name in needed if not each.testAttribute(name)]
        for each, name in self._attributes:
            each.setAttribute(name)
        self._focus_policy = typist.focusPolicy()
        if self._focus_policy == Qt.FocusPolicy.NoFocus:
            typist.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        pointers, keys = self._translators()
        parts = (
            {surface: pointers | keys} if typist is surface else {surface: pointers, typist: keys}
        )
        self._filters = [Filter(part, table, self._keyboard) for part, table in parts.items()]
        self._follow_focus(self._switch_input_method)
        self._switch_input_method(None)

    def _translators(self) -> tuple[Translators, Translators]:
        kind = QEvent.Type
        pointers: Translators = {
            kind.MouseMove: self._mouse_move,
            kind.MouseButtonPress: self._mouse_button,
            kind.MouseButtonDblClick: self._mouse_button,
            kind.MouseButtonRelease: self._mouse_button,
            kind.Wheel: self._wheel,
            kind.Leave: self._leave,
            kind.TouchBegin: self._touch,
            kind.TouchUpdate: self._touch,
            kind.TouchEnd: self._touch,
            kind.TouchCancel: self._cancel_touches,
        }
        keys: Translators = {
            kind.KeyPress: self._key,
            kind.KeyRelease: self._key,
            kind.ShortcutOverride: self._is_typed,
            kind.InputMethod: self._composition,
            kind.InputMethodQuery: self._describe_field,
            kind.FocusOut: self._blur,
            kind.WindowDeactivate: self._blur,
            kind.Hide: self._blur,
        }
        return pointers, keys

    def _detach(self) -> None:
        for event_filter in filter(isValid, self._filters):
            event_filter.retire()
        for widget, name in self._attributes:
            if isValid(widget):
                widget.setAttribute(name, False)
        if isValid(self._typist):
            self._typist.setFocusPolicy(self._focus_policy)

    def _mouse_move(self, event: QMouseEvent) -> bool:
        if event.deviceType() == _TOUCH_SCREEN:
            return False
        at = event.position()
        return self._stage.pointer_move(at.x(), at.y(), modifiers=modifiers_of(event))

    def _mouse_button(self, event: QMouseEvent) -> bool:
        button = _BUTTONS.get(event.button())
        if button is None or event.deviceType() == _TOUCH_SCREEN:
            return False
        at, modifiers, kind = event.position(), modifiers_of(event), event.type()
        latest, self._latest_press = self._latest_press, None
        if kind == QEvent.Type.MouseButtonRelease:
            return self._stage.pointer_up(at.x(), at.y(), button=button, modifiers=modifiers)
        # A double click stands in for the second press, or in some windows follows it.
        if kind == QEvent.Type.MouseButtonDblClick and latest is not None and latest[0] is button:
            return latest[1]
        is_used = self._stage.pointer_down(at.x(), at.y(), button=button, modifiers=modifiers)
        self._latest_press = button, is_used
        return is_used

    def _wheel(self, event: QWheelEvent) -> bool:
        turn, at, modifiers = event.angleDelta(), event.position(), modifiers_of(event)
        if turn.isNull():
            return False
        if (
            Modifiers.ALT in modifiers
            and QGuiApplication.platformName() in _PLATFORMS_WHERE_ALT_TURNS_THE_WHEEL
        ):
            turn = turn.transposed()
        dx, dy = -turn.x() / _NOTCH, turn.y() / _NOTCH
        return self._stage.wheel(at.x(), at.y(), dx, dy, modifiers=modifiers)

    def _leave(self, _event: QEvent) -> bool:
        self._stage.pointer_exit()
        return False

    def _touch(self, event: QTouchEvent) -> bool:
        if event.deviceType() == QInputDevice.DeviceType.TouchPad:
            return False  # These fingers are already moving the mouse.
        stage, modifiers = self._stage, modifiers_of(event)
        # Unless the first finger is accepted, Qt sends no more of the gesture.
        is_used = event.type() == QEvent.Type.TouchBegin
        for point in event.points():
            x, y, finger = point.position().x(), point.position().y(), point.id()
            if point.state() == QEventPoint.State.Pressed:
                self._fingers.add(finger)
                is_used |= stage.pointer_down(x, y, touch_id=finger, modifiers=modifiers)
            elif point.state() == QEventPoint.State.Updated:
                is_used |= stage.pointer_move(x, y, touch_id=finger, modifiers=modifiers)
            elif point.state() == QEventPoint.State.Released:
                self._fingers.discard(finger)
                is_used |= stage.pointer_up(x, y, touch_id=finger, modifiers=modifiers)
        return is_used

    def _cancel_touches(self, _event: QEvent) -> bool:
        while self._fingers:
            self._stage.pointer_cancel(touch_id=self._fingers.pop())
        return False

    def _key(self, event: QKeyEvent) -> bool:
        keyboard, modifiers = self._keyboard, modifiers_of(event)
        key = key_of(event, modifiers)
        code = event.nativeScanCode() or key
        if event.type() == QEvent.Type.KeyRelease:
            # The release may have no name, as when a dead key is on the key's other level.
            key = keyboard.held.get(code, key)
            if key is None or event.isAutoRepeat():
                return False
            if QGuiApplication.platformName() != "xcb" or not event.nativeScanCode():
                return keyboard.up(code, key, modifiers)
            # Qt flags a repeat only if its press has already arrived, which is often not so.
            # Once the server has answered a question, that press is at least on its way.
            QCursor.pos()
            self._filters[-1].settle_soon()
            return keyboard.up_unless_repeated(code, key, modifiers, event.timestamp())
        is_used = key is not None and keyboard.down(code, key, modifiers, event.isAutoRepeat())
        return keyboard.text(event.text()) or is_used

    def _is_typed(self, event: QKeyEvent) -> bool:
        """Keep the application's one-key shortcuts from taking a text field's keys."""
        return (
            self._stage.is_typing
            and (event.key() < Qt.Key.Key_Escape or _is_editing(event.key()))
            and not self._keyboard.is_chord(modifiers_of(event))
        )

    def _composition(self, event: QInputMethodEvent) -> bool:
        committed, unfinished = event.commitString(), event.preeditString()
        is_used = bool(committed) and self._stage.text(committed)
        cursor = None
        for attribute in event.attributes():
            if attribute.type == QInputMethodEvent.AttributeType.Cursor:
                # Qt counts UTF-16 units, and Python counts characters.
                before = unfinished.encode("utf-16-le")[: 2 * attribute.start]
                cursor = len(before.decode("utf-16-le", "ignore"))
        return self._stage.compose(unfinished, cursor) or is_used

    def _describe_field(self, event: QInputMethodQueryEvent) -> bool:
        event.setValue(Qt.InputMethodQuery.ImEnabled, self._stage.is_typing)
        area = self._typing_area()
        if area is not None:
            event.setValue(Qt.InputMethodQuery.ImCursorRectangle, QRectF(*area))
        return True

    def _switch_input_method(self, _event: object) -> None:
        if isValid(self._typist) and self._typist.hasFocus():
            QGuiApplication.inputMethod().update(Qt.InputMethodQuery.ImQueryAll)

    def _blur(self, _event: QEvent) -> bool:
        self._latest_press = None
        self._fingers.clear()
        self._keyboard.blur()
        return False


def _is_editing(code: int) -> bool:
    return Qt.Key.Key_Backspace <= code <= Qt.Key.Key_PageDown
