"""The event filter that joins an adapter to a Qt widget."""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QBasicTimer, QEvent, QObject, QTimerEvent
from PySide6.QtWidgets import QWidget

from dispatcher.adapters._keyboard import Keyboard

Translators = dict[QEvent.Type, Callable[[Any], bool]]

_MILLISECONDS_FOR_A_REPEAT_TO_ARRIVE = 10
# These may come between the two halves of a key's repeat.
_QUESTIONS = (QEvent.Type.ShortcutOverride, QEvent.Type.InputMethodQuery)


class Filter(QObject):
    """Belongs to a widget, and so keeps the adapter alive for as long as the widget is."""

    # Also what is left once the garbage collector has emptied the object, before its last events.
    _link: tuple[Translators, Keyboard] | None = None

    def __init__(self, widget: QWidget, translators: Translators, keyboard: Keyboard) -> None:
        super().__init__(widget)
        self._link = translators, keyboard
        self._timer = QBasicTimer()
        widget.installEventFilter(self)

    def retire(self) -> None:
        """Stop filtering. This is safe in the middle of an event."""
        # Were this the last way to reach the widget, deleting it would delete its own parent.
        self._link = None
        self._timer.stop()
        self.deleteLater()

    def settle_soon(self) -> None:
        """Report the release that the keyboard has kept, if no event settles it first."""
        self._timer.start(_MILLISECONDS_FOR_A_REPEAT_TO_ARRIVE, self)

    def timerEvent(self, _event: QTimerEvent) -> None:  # noqa: N802
        """End the wait that `settle_soon` began."""
        if self._link is not None:
            self._timer.stop()
            _reporting_faults(self._link[1].settle, None)

    def eventFilter(self, _watched: QObject, event: Any) -> bool:  # noqa: N802
        """Return whether the widget should be spared the event."""
        if self._link is None:
            return False
        (translators, keyboard), kind = self._link, event.type()
        translate = translators.get(kind)
        if translate is None:
            return False
        if self._timer.isActive() and kind not in _QUESTIONS:
            self._timer.stop()
            is_press = kind == QEvent.Type.KeyPress
            press = (event.nativeScanCode(), event.timestamp()) if is_press else None
            _reporting_faults(keyboard.settle, press)
        if not _reporting_faults(translate, event):
            return False
        event.accept()
        return True


def _reporting_faults(action: Callable[[Any], bool | None], argument: object) -> bool:
    """Return whether the scene used the input, as it has if a callback raised."""
    try:
        return bool(action(argument))
    except Exception as error:
        # Raised through Qt, it could surface later in an unrelated call.
        sys.excepthook(type(error), error, error.__traceback__)
        return True
