"""Every code sample in the README and the manual runs, and prints what the page says it does."""

import contextlib
import doctest
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return FENCE.findall(page.read_text(encoding="utf-8"))


def samples(page, language):
    return [code for label, code in blocks(page) if label == language]


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@named([page for page in PAGES if samples(page, "python")])
def test_samples_print_what_the_page_says(page, tmp_path, monkeypatch):
    module = types.ModuleType("sample")
    monkeypatch.setitem(sys.modules, "sample", module)
    monkeypatch.chdir(tmp_path)
    found = [*blocks(page), ("", "")]
    for (label, code), (next_label, expected) in zip(found, found[1:], strict=False):  # noqa: RUF007
        if label == "python":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(compile(code, page.name, "exec"), vars(module))
            if next_label == "output":
                got = printed.getvalue()
                assert doctest.OutputChecker().check_output(expected, got, doctest.ELLIPSIS), got


@named([page for page in PAGES if "def test_" in "".join(samples(page, "python"))])
def test_sample_tests_pass(page, tmp_path):
    (tmp_path / "test_page.py").write_text("\n".join(samples(page, "python")), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


WINDOWED = [(page.name, code) for page in PAGES for code in samples(page, "python window")]


@pytest.mark.parametrize("code", [code for _, code in WINDOWED], ids=[name for name, _ in WINDOWED])
def test_windowed_samples_open_and_stay_open(code, tmp_path):
    if not os.environ.get("SCENE_DISPATCHER_REQUIRE_HOSTS"):
        if shutil.which("xvfb-run") is None:
            pytest.skip("xvfb-run is not installed")
        for package in re.findall(r"^(?:import|from) (pygame|pyglet|PySide6|tkinter)", code, re.M):
            pytest.importorskip(package, exc_type=ImportError)
    # The clock starts once the imports are done, however busy the machine is.
    imports = "".join(re.findall(r"^(?:import \S+|from \S+ import [\w, ]+)\n", code, re.M))
    timer = (
        "import os, threading\nt = threading.Timer(2, os._exit, [0]); t.daemon = True; t.start()\n"
    )
    (tmp_path / "sample.py").write_text(imports + timer + code, encoding="utf-8")
    first_display = str(200 + os.getpid() % 500)
    command = ["xvfb-run", "-a", "-n", first_display, sys.executable, "sample.py"]
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            errors = process.communicate(timeout=120)[1]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 0, errors
    assert "Traceback" not in errors


@named(PAGES)
def test_links_lead_somewhere(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", re.sub(r"`[^`]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_quickstart_shows_who_heard_what():
    command = [sys.executable, ROOT / "examples" / "quickstart.py"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == [
        "click the card",
        "    card heard the mouse enter",
        "    card heard its touch end at 200, 200",
        "    table heard a tap on card",
        "click pause",
        "    pause heard the tap, and opens the dialog",
        "click the card, which is now outside the modal",
        "press Escape",
        "    priority -1 heard escape",
        "click resume",
        "    resume heard the tap, and closes the dialog",
        "send a custom event",
        "    a custom listener heard the score 21",
    ]
