"""A private X server, and real windows on it that xdotool drives."""

import contextlib
import importlib.util
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

HOSTS = {"pygame": "pygame", "pyglet": "pyglet", "qt": "PySide6", "tk": "_tkinter"}
SCREEN_WIDTH, SCREEN_HEIGHT = 1400, 900
# Only a failure waits this long.
PATIENCE = 60


def _lacking(what):
    if os.environ.get("SCENE_DISPATCHER_REQUIRE_HOSTS") == "1":
        pytest.fail(f"{what} is not installed, and SCENE_DISPATCHER_REQUIRE_HOSTS=1", pytrace=False)
    pytest.skip(f"{what} is not installed", allow_module_level=True)


def need_host(host):
    if importlib.util.find_spec(HOSTS[host]) is None:
        _lacking(HOSTS[host])


def need_program(name):
    if shutil.which(name) is None:
        _lacking(name)


def wait_until(condition, what):
    """Return the first true result of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def x_server():
    """Start Xvfb on a free display. Keys repeat late, so that a busy machine repeats none."""
    need_program("Xvfb")
    command = f"Xvfb -displayfd 1 -screen 0 {SCREEN_WIDTH}x{SCREEN_HEIGHT}x24"
    command += " -nolisten tcp -noreset -ardelay 1500"
    with (
        tempfile.TemporaryDirectory() as folder,
        _running([*command.split(), "-fbdir", folder], stderr=subprocess.DEVNULL) as server,
    ):
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield Display(f":{number}", Path(folder, "Xvfb_screen0"))


class Display:
    def __init__(self, name, screen_file):
        self.name = name
        self._screen_file = screen_file
        self.environment = {
            **{key: value for key, value in os.environ.items() if key != "WAYLAND_DISPLAY"},
            "DISPLAY": name,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "QT_QPA_PLATFORM": "xcb",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            "XMODIFIERS": "@im=none",
            "LC_ALL": "C.UTF-8",
        }

    def run(self, *command, check=True):
        need_program(command[0])
        return subprocess.run(
            command,
            env=self.environment,
            check=check,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        ).stdout

    def xdotool(self, words):
        return self.run("xdotool", *words.split())

    def pixel(self, x, y):
        """Return a pixel's red, green and blue. Xvfb's file ends with the screen's rows."""
        with self._screen_file.open("rb") as screen:
            screen.seek(4 * ((y - SCREEN_HEIGHT) * SCREEN_WIDTH + x), os.SEEK_END)
            return tuple(reversed(screen.read(3)))

    def _windows(self):
        # By class, because xdotool cannot read the titles that SDL sets.
        search = "xdotool search --onlyvisible --maxdepth 1 --class ."
        return set(self.run(*search.split(), check=False).split())

    @contextlib.contextmanager
    def window(self, *arguments):
        """Run a Python program, and yield its window once that is on screen."""
        command = [sys.executable, *map(str, arguments)]
        before = self._windows()
        with _running(command, env=self.environment) as process:

            def find():
                assert process.poll() is None, f"{command} ended with {process.returncode}"
                return self._windows() - before

            window = Window(self, process, wait_until(find, "the window").pop())
            try:
                yield window
            finally:
                process.kill()
                window.reader.join()


class Window:
    """A program's window, and the lines that the program prints."""

    def __init__(self, display, process, identity):
        self.display = display
        self.process = process
        self.id = identity
        self.scale = 1
        self._lines = queue.SimpleQueue()
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))

    def at(self, point):
        """Return the xdotool words that move the mouse to a point of the window."""
        x, y = (round(value * self.scale) for value in point)
        return f"mousemove --window {self.id} {x} {y}"

    def read_until(self, prefix, count=1, patience=PATIENCE):
        """Return the lines up to the `count`th that starts with `prefix`."""
        lines = []
        while count:
            try:
                lines.append(self._lines.get(timeout=patience))
            except queue.Empty:
                raise TimeoutError(f"no {prefix!r} after {lines}") from None
            count -= lines[-1].startswith(prefix)
        return lines
