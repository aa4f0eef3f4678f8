"""Capturing a Stage's input, and playing it again."""

import functools
import os
import reprlib
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import attrs

from dispatcher import InputAction, Modifiers, Settings, Stage
from dispatcher.testing import _recording_format as file_format
from dispatcher.testing._recording_format import Contents, RecordingError
from dispatcher.testing._targets import number

_PRINTED = 40


def describe(action: InputAction) -> str:
    """Write an action as the call that makes it."""
    arguments = ", ".join(f"{name}={_show(value)}" for name, value in action.arguments.items())
    return f"{action.name}({arguments})"


def _show(value: object) -> str:
    if isinstance(value, Modifiers):
        return " | ".join(f"Modifiers.{each.name}" for each in value) or "Modifiers.NONE"
    if isinstance(value, float):
        return f"{round(value, 4):.12g}"
    return reprlib.repr(str(value) if isinstance(value, str) else value)


def _actions(given: Iterable[InputAction]) -> tuple[InputAction, ...]:
    actions = tuple(given)
    for action in actions:
        if not (isinstance(action, InputAction) and file_format.is_action(action.name)):
            raise ValueError(f"a recording holds a Stage's input, not {reprlib.repr(action)}")
    return actions


@attrs.frozen(repr=False)
class Recording:
    """A host's calls to a Stage, the passing of time included, in order.

    `settings` and `y_up` are the Stage's at the time, which a host's adapter may have set.
    """

    actions: tuple[InputAction, ...] = attrs.field(converter=_actions)
    settings: Settings | None = None
    y_up: bool | None = None

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, max_mib: float = 100) -> Self:
        """Read a file whole, or raise `RecordingError` with the line and the cause.

        A file of over `max_mib` mebibytes is refused unread.
        """
        if (size := os.path.getsize(path)) > number(max_mib, "max_mib", 0) * 2**20:
            raise RecordingError(
                f"{os.fspath(path)} has {size:,} bytes, which is over the limit of "
                f"{max_mib:g} MiB; if it is a recording, pass a larger max_mib"
            )
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = iter(functools.partial(file.readline, file_format.LONGEST_LINE + 1), "")
            return cls(*file_format.read(lines, os.fspath(path)))

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a JSON Lines file, and return its path. If that fails, an older file is kept."""
        contents = Contents(list(self.actions), self.settings, self.y_up)
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{uuid.uuid4().hex}.part")
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.writelines(file_format.write(contents))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        return path

    def replay(self, stage: Stage) -> None:
        """Make the same calls on a Stage, at once, after giving it the recorded settings.

        A listener's exception gets a note that says which action caused it.
        """
        __tracebackhide__ = True
        if self.y_up is not None:
            stage.y_up = self.y_up
        for name, value in ({} if self.settings is None else attrs.asdict(self.settings)).items():
            setattr(stage.settings, name, value)
        for place, action in enumerate(self.actions, 1):
            try:
                getattr(stage, action.name)(**action.arguments)
            except Exception as error:
                error.add_note(f"While replaying action {place:,}: {describe(action)}")
                raise

    def __len__(self) -> int:
        return len(self.actions)

    def __str__(self) -> str:
        earlier = len(self) - _PRINTED
        lines = [f"stage.{describe(action)}" for action in self.actions[-_PRINTED:]]
        return "\n".join([f"... {earlier:,} earlier actions"] * (earlier > 0) + lines)

    def __repr__(self) -> str:
        return f"<Recording of {len(self):,} actions>"


class Recorder:
    """Records a Stage's input from now on, whichever host or test sends it.

    Stopping, or leaving its `with` block, saves to `path` if there is one. That happens after an
    exception too, so a crash leaves the input that led to it.
    """

    def __init__(self, stage: Stage, path: str | os.PathLike[str] | None = None) -> None:
        self._stage = stage
        self._path = None if path is None else Path(path).absolute()
        self._start = Recording([], attrs.evolve(stage.settings), stage.y_up)
        self._actions: list[InputAction] = []
        if self._path is not None:
            _check_writable(self._path)
        self._unwatch = stage.watch_input(self._note)

    def _note(self, action: InputAction) -> None:
        if not self._actions:
            # An adapter that was attached after the recorder may have changed these.
            self._start = Recording([], attrs.evolve(self._stage.settings), self._stage.y_up)
        self._actions.append(action)

    @property
    def recording(self) -> Recording:
        """What has been recorded so far."""
        return attrs.evolve(self._start, actions=self._actions)

    def stop(self) -> Recording:
        """Record no more, save if there is a path, and return the recording."""
        self._unwatch()
        recording = self.recording
        if self._path is not None:
            recording.save(self._path)
        return recording

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.stop()


def _check_writable(path: Path) -> None:
    """Fail now, and not at the end of a long play-through."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        raise IsADirectoryError(f"cannot record to {path}: it is a folder; name a file in it")
    if not os.access(path.parent, os.W_OK):
        raise PermissionError(f"cannot record to {path}: its folder is not writable")
