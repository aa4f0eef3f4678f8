"""Qt's own test events, on the offscreen platform."""

import gc
import sys
import weakref

import pytest
from host_display import need_host
from host_scene import BUTTON, CARD, FIELD, HEIGHT, NOWHERE, WIDTH, make_stage, only

from dispatcher import Tap

need_host("qt")

from PySide6 import QtCore, QtGui, QtWidgets  # noqa: E402
from PySide6.QtCore import QEvent, QPoint, Qt  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402

from dispatcher.adapters.qt import QtAdapter  # noqa: E402

send = QtWidgets.QApplication.sendEvent


class Widget(QtWidgets.QWidget):
    def __init__(self):
        super().__init__()
        self.presses = 0
        # The offscreen platform's frame would shift QTest's fingers.
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        self.resize(WIDTH, HEIGHT)

    def mousePressEvent(self, _event):  # noqa: N802
        self.presses += 1


@pytest.fixture(scope="module", autouse=True)
def application():
    existing = QtWidgets.QApplication.instance()
    return existing or QtWidgets.QApplication(["tests", "-platform", "offscreen"])


@pytest.fixture
def widget(stage, log):
    widget = Widget()
    QtAdapter(stage, widget)
    gc.collect()
    widget.show()
    assert QTest.qWaitForWindowActive(widget)
    stage.pointer_exit()
    log.clear()
    yield widget
    widget.close()


def click(widget, point):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(*point))


def test_the_widget_hears_only_what_the_scene_does_not_use(widget, log):
    click(widget, BUTTON)
    assert (only(log, "Tap"), widget.presses) == (["Tap button 1"], 0)
    click(widget, NOWHERE)
    assert widget.presses == 1


def test_a_double_click_is_two_taps(widget, log):
    QTest.mouseDClick(widget.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(*CARD))
    assert only(log, "Tap", "PointerCancel") == ["Tap card 1", "Tap card 2"]


def test_fingers_make_no_mouse_events(widget, log):
    screen = QTest.createTouchDevice()
    QTest.touchEvent(widget, screen).press(0, QPoint(*NOWHERE)).commit()
    QTest.touchEvent(widget, screen).stationary(0).press(1, QPoint(*CARD)).commit()
    QTest.touchEvent(widget, screen).stationary(0).release(1, QPoint(*CARD)).commit()
    send(widget, QtGui.QTouchEvent(QEvent.Type.TouchCancel, screen))
    assert [line.split(" finger")[0] for line in log] == [
        "PointerDown 300,250 left",
        "PointerDown card 250,40 left",
        "PointerUp card 250,40 left",
        "Tap card 1",
        "PointerCancel",
    ]
    QTest.touchEvent(widget, screen).release(0, QPoint(*NOWHERE)).commit()
    assert widget.presses == 0


def test_a_composition_counts_characters_and_ends_in_text(widget, log):
    click(widget, FIELD)
    kind = QtGui.QInputMethodEvent
    send(widget, kind("😀に", [kind.Attribute(kind.AttributeType.Cursor, 2, 1, None)]))
    commit = kind()
    commit.setCommitString("日本")
    send(widget, commit)
    assert only(log, "Text") == [
        "TextComposition field 😀に 1",
        "TextComposition field 0",
        "TextInput field 日本",
    ]


def test_the_input_method_is_on_only_in_a_field(widget):
    def ask(question):
        event = QtGui.QInputMethodQueryEvent(question)
        send(widget, event)
        return event.value(question)

    assert ask(Qt.InputMethodQuery.ImEnabled) is False
    click(widget, FIELD)
    assert ask(Qt.InputMethodQuery.ImEnabled) is True
    assert ask(Qt.InputMethodQuery.ImCursorRectangle) == QtCore.QRectF(10, 110, 100, 60)


def test_a_field_keeps_its_letters_from_the_applications_shortcuts(widget, log):
    for keys in ("X", "Ctrl+X"):
        QtGui.QShortcut(keys, widget).activated.connect(lambda keys=keys: log.append(keys))
    QTest.keyClick(widget, "x")
    click(widget, FIELD)
    QTest.keyClick(widget, "x")
    QTest.keyClick(widget, "x", Qt.KeyboardModifier.ControlModifier)
    assert only(log, "X", "Ctrl", "Text") == ["X", "TextInput field x", "Ctrl+X"]


@pytest.mark.parametrize("part", ["view", "viewport"])
def test_a_scroll_area_gives_its_viewports_points_and_its_own_keys(stage, log, part):
    view = QtWidgets.QGraphicsView()
    QtAdapter(stage, view if part == "view" else view.viewport())
    gc.collect()
    click(view.viewport(), CARD)
    QTest.keyClick(view, Qt.Key.Key_F1)
    assert only(log, "PointerDown", "KeyDown") == ["PointerDown card 250,40 left", "KeyDown f1"]


def test_a_callbacks_exception_goes_to_the_hook(stage, widget, log, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: log.append(kind.__name__))
    stage.events.on(Tap, lambda _: 1 / 0, once=True)
    click(widget, BUTTON)
    click(widget, CARD)
    assert only(log, "Tap", "Zero") == ["Tap button 1", "ZeroDivisionError", "Tap card 1"]


def test_closing_gives_the_widget_back(stage, log):
    widget = Widget()
    adapter = QtAdapter(stage, widget)
    adapter.close()
    adapter.close()
    click(widget, BUTTON)
    assert (log, widget.presses) == ([], 1)
    assert (widget.hasMouseTracking(), widget.focusPolicy()) == (False, Qt.FocusPolicy.NoFocus)


def test_a_widget_that_only_a_callback_refers_to_is_freed_safely(log):
    stage, widget = make_stage(log.append), Widget()
    stage.events.on(Tap, lambda _, widget=widget: widget.update())
    QtAdapter(stage, widget).close()
    reference = weakref.ref(widget)
    del stage, widget
    QtWidgets.QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert reference() is None


def test_closing_after_the_widget_is_gone_releases_keys(stage):
    widget = Widget()
    adapter = QtAdapter(stage, widget)
    QTest.keyPress(widget, "w")
    assert stage.is_held("w")
    widget.deleteLater()
    QtWidgets.QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    stage.focused = stage.scene.find("field")
    adapter.close()
    assert not stage.is_held("w")
