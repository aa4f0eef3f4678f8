"""Shortcuts, and reading their chords."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stage_rig import fail, stop

import dispatcher as d
from dispatcher import Chord, Key, Modifiers

seeded = settings(derandomize=True, deadline=None, max_examples=300)


def test_a_shortcut_needs_exactly_its_modifiers_and_does_not_repeat(rig):
    shortcut = rig.shortcut("Ctrl+S", lambda: rig.log.append("save"))
    assert not rig.press(Key.S)
    assert not rig.press(Key.LEFT_CTRL, Key.LEFT_SHIFT, Key.S)
    assert rig.press(Key.RIGHT_CTRL, Key.S, Key.S)
    shortcut.remove()
    assert not rig.press(Key.LEFT_CTRL, Key.S)
    assert rig.heard() == ["save"]


def test_a_callback_that_needs_an_argument_gets_the_key_down(rig):
    seen = []
    rig.shortcut("F5", seen.append)
    rig.press(Key.F5)
    assert [(type(event), event.key) for event in seen] == [(d.KeyDown, Key.F5)]


def test_a_modal_suspends_a_shortcut_unless_it_is_always_on_or_inside(rig):
    dialog = rig.box("dialog")
    rig.shortcut("A", fail)
    rig.shortcut("B", fail, node=rig.box("outside"))
    rig.shortcut("C", lambda: rig.log.append("always"), always=True)
    rig.shortcut("D", lambda: rig.log.append("inside"), node=rig.box("ok", parent=dialog))
    rig.push_modal(dialog)
    rig.press(*"abcd")
    assert rig.heard() == ["always", "inside"]


def test_only_the_frontmost_shown_shortcut_runs(rig):
    rig.shortcut("Esc", lambda: rig.log.append("fixed"))
    nodes = [rig.box("back"), rig.box("front")]
    for node in nodes:
        rig.shortcut("Esc", lambda name=node.name: rig.log.append(name), node)
    for node in [*reversed(nodes), rig.box("other")]:
        rig.press(Key.ESCAPE)
        node.visible = False
    assert rig.heard() == ["front", "back", "fixed"]


def test_a_shortcut_comes_after_listeners_and_before_activation(rig):
    rig.focused = button = rig.box("button", focusable=True, hears=[d.KeyDown, d.Activate])
    rig.shortcut("Enter", lambda: rig.log.append("shortcut"))
    rig.press(Key.ENTER)
    rig.on(button, d.KeyDown, stop)
    rig.press(Key.ENTER)
    assert rig.heard() == ["button KeyDown", "shortcut", "button KeyDown"]


@pytest.mark.parametrize(
    ("text", "modifiers", "key"),
    [
        (" shift + CTRL + s ", Modifiers.CTRL | Modifiers.SHIFT, Key.S),
        ("Cmd+Option+PgUp", Modifiers.META | Modifiers.ALT, Key.PAGE_UP),
        ("Page Down", Modifiers.NONE, Key.PAGE_DOWN),
        ("Ctrl++", Modifiers.CTRL, Key.PLUS),
        ("+", Modifiers.NONE, Key.PLUS),
        ("Ctrl+-", Modifiers.CTRL, Key.MINUS),
        ("Alt+Ä", Modifiers.ALT, "ä"),
    ],
)
def test_chords_are_read_as_people_write_them(text, modifiers, key):
    assert Chord.parse(text) == (modifiers, key)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no key"),
        ("Ctrl+", "no key"),
        ("Ctrl+Shift", "no key"),
        ("Crtl+S", "modifier 'crtl'; did you mean 'Ctrl'"),
        ("Ctrl+Entr", "key 'entr'; did you mean 'Enter'"),
        ("Ctrl-S", "unknown key"),
        ("Ctrl+?", "typed with Shift"),
        ("a+" * 1000, "over 100 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_chord_is_refused_with_its_cause(rig, text, message):
    with pytest.raises(ValueError, match=message):
        rig.shortcut(text, fail)


def test_the_wrong_types_are_refused(rig):
    with pytest.raises(TypeError, match="must be a string"):
        rig.shortcut(None, fail)
    with pytest.raises(TypeError, match="must be callable"):
        rig.shortcut("Ctrl+S", None)


@seeded
@given(st.integers(0, 15).map(Modifiers), st.sampled_from(Key))
def test_every_chord_reads_back_from_its_text(modifiers, key):
    assert Chord.parse(str(Chord(modifiers, key))) == (modifiers, key)


_PIECES = (
    st.sampled_from(["+", "+", " ", "_", "Ctrl", "mod", "ß", "İ", "ŉ", "F1"]) | st.characters()
)


@seeded
@given(st.lists(_PIECES, max_size=5).map("".join))
def test_any_text_is_refused_by_name_or_is_a_chord_that_can_be_pressed(text):
    stage, calls, refusal = d.Stage(), [], None
    try:
        stage.shortcut(text, calls.append)
    except ValueError as error:
        refusal = str(error)
    if refusal is not None:
        assert repr(text) in refusal
    else:
        chord = Chord.parse(text)
        stage.key_down(chord.key, modifiers=chord.modifiers)
        assert (len(calls), Chord.parse(str(chord))) == (1, chord)
