import inspect
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from kit_scenes import table

import dispatcher as d
from dispatcher import InputAction, Stage
from dispatcher.testing import Recorder, Recording, RecordingError, User

STORED = Path(__file__).parents[1] / "recordings" / "version-1.jsonl"
HEADER = '{"format": "scene-dispatcher-recording", "version": 1}'
END = '{"end": true}'
fuzzing = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def play_everything(stage):
    user = User(stage)
    user.double_tap("deal")
    user.drag("card", to="pile", touch=True)
    stage.pointer_down(0.1, 0.2, button=d.MouseButton.RIGHT, modifiers=d.Modifiers(6))
    stage.pointer_cancel()
    stage.pointer_exit()
    stage.wheel(30, 30, 0, -1.5)
    stage.key_down(d.Key.ENTER)
    stage.key_down(d.Key.ENTER, repeat=True, modifiers=d.Modifiers.NONE)
    stage.key_up(d.Key.ENTER)
    stage.compose("に", 1)
    stage.text('日本\n"\u2028')
    stage.controller_connect(1)
    stage.controller_down(d.ControllerButton.A, controller=1)
    stage.controller_up(d.ControllerButton.A, controller=1)
    stage.controller_move(d.ControllerAxis.LEFT_X, 0.75)
    stage.controller_disconnect(1)
    stage.update(0.5)
    stage.blur()
    user.tap("deal")


@pytest.fixture
def load(tmp_path):
    def load(data):
        path = tmp_path / "play.jsonl"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return Recording.load(path)

    return load


def test_a_replay_from_a_file_sends_the_very_same_events(tmp_path):
    def events_of(stage, act):
        log = User(stage).record_events()
        act(stage)
        return [repr(event) for event in log]

    stage, _ = table()
    with Recorder(stage, tmp_path / "new" / "play.jsonl") as recorder:
        stage.y_up, stage.settings.drag_distance = True, 100
        played = events_of(stage, play_everything)
    stage.blur()
    loaded = Recording.load(tmp_path / "new" / "play.jsonl")
    fresh, _ = table()
    assert loaded == recorder.recording
    assert events_of(fresh, loaded.replay) == played
    assert (fresh.y_up, fresh.settings.drag_distance) == (True, 100)


def test_the_stored_version_1_file_has_every_action_and_still_replays():
    recording, (stage, log) = Recording.load(STORED), table()
    recording.replay(stage)
    assert log == ["deal x1", "deal x2", "card on pile", "deal x1"]
    methods = vars(inspect.getmro(Stage)[1])
    inputs = {name for name in methods if not name.startswith(("_", "watch"))}
    assert {action.name for action in recording.actions} == inputs


def test_a_crash_leaves_its_input_and_replays_with_a_note(tmp_path):
    def broken():
        stage, _ = table()
        stage.events.on(d.Tap, lambda _: 1 / 0)
        return stage

    stage = broken()
    with pytest.raises(ZeroDivisionError), Recorder(stage, tmp_path / "crash.jsonl"):
        User(stage).tap("deal")
    with pytest.raises(ZeroDivisionError, match=r"replaying action 3: pointer_up\(x=80, y=40\)"):
        Recording.load(tmp_path / "crash.jsonl").replay(broken())


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\n \n" + data.replace(b"\n", b" \n\t\n"),
        lambda data: data.rstrip(),
        lambda data: data.replace(b": 1,", b": 1.0,").replace(b"enter", b"Enter"),
        lambda data: data.replace(b"\\u65e5", "日".encode()).replace(b"\\u2028", b"\xe2\x80\xa8"),
    ],
)
def test_the_way_that_a_file_is_saved_changes_nothing(load, change):
    assert load(change(STORED.read_bytes())) == Recording.load(STORED)


def test_a_file_cut_anywhere_is_refused_with_its_last_line(load):
    data = STORED.read_bytes().replace(b"\r", b"").rstrip()
    for size in range(data.index(b"\n"), len(data), 7):
        line = len(data[:size].splitlines())
        with pytest.raises(RecordingError, match=f"line {line}: the recording is truncated"):
            load(data[:size])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "line 1: the file is empty"),
        ('{"a": 1}', "line 1: this is not a recording"),
        ("{\n}", "line 1: expected a recording's header"),
        (HEADER.replace("1", '2, "new": 0'), "line 1: .*version 2, which is newer.*upgrade"),
        (HEADER.replace("1", '"1"'), "line 1: the version must be a whole number"),
        (HEADER.replace("1", '1, "settings": {"dead_zone": 2}'), "line 1: dead_zone must be"),
        (HEADER + '\n{"end": tue}', "line 2: the line is damaged"),
        (HEADER.encode("utf-16"), "line 1: .*save it as UTF-8"),
        (f"{HEADER}\n{END}\n\n{HEADER}", "line 4: there is more after the end"),
    ],
)
def test_a_bad_file_names_the_line_and_the_cause(load, data, message):
    with pytest.raises(RecordingError, match=f"play.jsonl, {message}"):
        load(data)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"action": "blur"', "the line is damaged: invalid JSON"),
        (b'{"action": "text", "string": "\xe9"}', "it is not UTF-8"),
        (b"9" * 5_000, "the number .* is too long"),
        (b"[1]", "expected a JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 1_000_001, "over the limit of 1,000,000 characters"),
        (b"{}", 'the line has no "action"'),
        (b'{"action": "push_modal"}', "unknown action 'push_modal'"),
        (b'{"action": "keydown"}', "did you mean 'key_down'"),
        (b'{"action": "update"}', "update lacks its field 'dt'"),
        (b'{"action": "update", "dt": -1}', "dt of update must be zero or more, not -1"),
        (b'{"action": "update", "dt": NaN}', "must be a finite number, not nan"),
        (b'{"action": "update", "dt": true}', "must be a finite number, not True"),
        (b'{"action": "update", "dt": 1, "dt": 2}', "'dt' is given twice"),
        (b'{"action": "blur", "x": 1}', "blur has no field 'x'"),
        (b'{"action": "key_up", "key": " Enter"}', "must be spelt 'enter'"),
        (b'{"action": "key_up", "key": ""}', "must be a key's name"),
        (b'{"action": "key_up", "key": "a", "modifiers": 1}', "a list of any of shift"),
        (b'{"action": "controller_up", "button": "z"}', "must be one of a, b, x"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(load, line, message):
    with pytest.raises(RecordingError, match=f"line 3: .*{message}"):
        load(b"\n".join([HEADER.encode(), b"", line, END.encode()]))


def test_too_large_a_file_is_refused_unread(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(100 * 2**20 + 1)
    with pytest.raises(RecordingError, match="over the limit of 100 MiB"):
        Recording.load(tmp_path / "big")


def test_a_long_play_is_saved_whole_and_loads_under_a_higher_limit(tmp_path):
    stage, path = Stage(), tmp_path / "long.jsonl"
    with Recorder(stage, path):
        for _ in range(106):
            stage.text("a" * 990_000)
    with pytest.raises(RecordingError, match="pass a larger max_mib"):
        Recording.load(path)
    assert len(Recording.load(path, max_mib=101)) == 106
    path.unlink()


def test_a_failed_save_keeps_the_older_file(tmp_path):
    path = Recording([InputAction("blur", {})]).save(tmp_path / "play.jsonl")
    with pytest.raises(ValueError, match="over 1,000,000 characters"):
        Recording([InputAction("text", {"string": "a" * 1_000_000})]).save(path)
    assert (len(Recording.load(path)), list(tmp_path.iterdir())) == (1, [path])


def test_mistakes_are_refused_at_once(tmp_path):
    with pytest.raises(IsADirectoryError, match="it is a folder"):
        Recorder(Stage(), tmp_path)
    with pytest.raises(ValueError, match="holds a Stage's input"):
        Recording([InputAction("push_modal", {})])


def check_refused_or_replayable(load, data, tmp_path):
    try:
        recording = load(data)
    except RecordingError as error:
        message = str(error)
    else:
        recording.replay(table()[0])
        assert Recording.load(recording.save(tmp_path / "again.jsonl")) == recording
        return
    assert "play.jsonl, line " in message
    assert len(message.encode()) < 600


@fuzzing
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)), max_size=3))
def test_damaged_bytes_are_refused_or_replay(load, tmp_path, edits):
    data = STORED.read_bytes()
    for share, removed, added in edits:
        at = int(share * len(data))
        data = data[:at] + added + data[at + removed :]
    check_refused_or_replayable(load, data, tmp_path)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@fuzzing
@given(st.data(), json_values | st.sampled_from([10**400, d.MOUSE_TOUCH_ID, 1e299, "\ud800"]))
def test_any_value_in_any_field_is_refused_or_replays(load, tmp_path, data, value):
    lines = [json.loads(line) for line in STORED.read_text().splitlines()]
    fields = data.draw(st.sampled_from([*lines, lines[0]["settings"]]))
    fields[data.draw(st.sampled_from(sorted(fields)))] = value
    check_refused_or_replayable(load, "\n".join(map(json.dumps, lines)), tmp_path)
