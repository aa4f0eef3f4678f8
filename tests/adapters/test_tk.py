"""Events made by `event_generate`."""

import gc

import pytest
from host_display import need_host
from host_scene import BUTTON, CARD, HEIGHT, NOWHERE, WIDTH, only

from dispatcher import Tap

need_host("tk")

import tkinter  # noqa: E402

from dispatcher.adapters.tk import TkAdapter  # noqa: E402


@pytest.fixture
def faults():
    faults = []
    yield faults
    assert faults == []


@pytest.fixture
def canvas(display, faults):
    root = tkinter.Tk(screenName=display.name)
    root.report_callback_exception = lambda kind, *_: faults.append(kind)
    canvas = tkinter.Canvas(root, width=WIDTH, height=HEIGHT, highlightthickness=0)
    canvas.pack()
    canvas.wait_visibility()
    canvas.focus_force()
    root.update()
    yield canvas
    root.destroy()


@pytest.fixture
def attached(stage, canvas):
    TkAdapter(stage, canvas)
    gc.collect()
    return canvas


def click(widget, point):
    for sequence in ("<ButtonPress-1>", "<ButtonRelease-1>"):
        widget.event_generate(sequence, x=point[0], y=point[1])


def test_other_bindings_hear_only_what_the_scene_does_not_use(attached, log):
    attached.bind("<Button-1>", lambda _: log.append("application"))
    click(attached, BUTTON)
    click(attached, NOWHERE)
    assert only(log, "Tap", "application") == ["Tap button 1", "application", "Tap 1"]


def test_a_scrolled_canvas_gives_its_own_coordinates(attached, log):
    attached.configure(scrollregion=(0, 0, 2000, 2000), xscrollincrement=1)
    attached.xview_scroll(200, "units")
    click(attached, BUTTON)
    assert only(log, "PointerDown") == ["PointerDown card 250,40 left"]


def test_the_wheel_of_windows_and_of_tk_9(attached, log):
    attached.event_generate("<MouseWheel>", x=CARD[0], y=CARD[1], delta=-60)
    attached.event_generate("<Shift-MouseWheel>", x=CARD[0], y=CARD[1], delta=120)
    assert only(log, "Wheel") == ["Wheel card 250,40 0 -0.5", "Wheel card 250,40 -1 0"]


def test_a_generated_release_is_heard_at_once(attached, log):
    for sequence in ("<KeyPress-a>", "<KeyRelease-a>") * 2:
        attached.event_generate(sequence)
    assert log == ["KeyDown a", "TextInput a", "KeyUp a"] * 2


def test_only_a_press_at_the_time_of_the_release_is_a_repeat(attached, log):
    for kind, time in [("Press", 1), ("Release", 5), ("Press", 5), ("Release", 8), ("Press", 9)]:
        attached.event_generate(f"<Key{kind}-F1>", time=time)
    assert log == ["KeyDown f1", "KeyDown f1 repeat", "KeyUp f1", "KeyDown f1"]


def test_a_callbacks_exception_is_reported(stage, attached, faults, log):
    stage.events.on(Tap, lambda _: 1 / 0, once=True)
    click(attached, BUTTON)
    click(attached, CARD)
    assert faults.pop() is ZeroDivisionError
    assert only(log, "Tap") == ["Tap button 1", "Tap card 1"]


def test_closing_keeps_the_applications_bindings(stage, canvas, log):
    tags = canvas.bindtags()
    canvas.bind("<Button-1>", lambda _: log.append("application"))
    adapter = TkAdapter(stage, canvas)
    adapter.close()
    adapter.close()
    click(canvas, BUTTON)
    assert (log, canvas.bindtags()) == (["application"], tags)


def test_tab_reaches_the_widget_until_it_is_closed(stage, canvas):
    entry = tkinter.Entry(canvas.master)
    entry.pack()
    entry.wait_visibility()
    with TkAdapter(stage, canvas):
        assert entry.tk_focusNext() is canvas
    assert entry.tk_focusNext() is entry


def test_a_callback_may_destroy_the_widget(stage, attached, log):
    stage.events.on(Tap, lambda _: attached.destroy())
    attached.event_generate("<KeyPress-w>")
    click(attached, CARD)
    assert log[-3:] == ["Tap card 1", "KeyUp w", "PointerLeave card"]
