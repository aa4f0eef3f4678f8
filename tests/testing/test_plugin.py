import importlib.metadata
import re
from pathlib import Path

import pytest

from dispatcher.testing import Recording

pytest_plugins = ["pytester"]

COVERED = """
from dispatcher import Tap
from scenegraph import Node, Rect

def test_deal(stage, user):
    deal = stage.scene.add(Node("deal", shape=Rect(0, 0, 120, 40)))
    stage.events.on(Tap, print, node=deal)
    user.tap("deal")
    user.wait(1)
    stage.scene.add(Node("toast", shape=Rect(0, 0, 300, 80)))
    user.tap("deal")
"""


@pytest.fixture
def run(pytester, monkeypatch):
    """Run pytest in a new process, with no other plugins than ours and those given."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(source, *options):
        pytester.makepyfile(source)
        return pytester.runpytest_subprocess("-p", "pytest_scene_dispatcher", "-Werror", *options)

    return run


def saved(result, label):
    return [Path(path) for path in re.findall(rf"^{label}: (.+)$", result.stdout.str(), re.M)]


def test_the_entry_point_is_installed():
    (point,) = importlib.metadata.entry_points(group="pytest11", name="scene_dispatcher")
    assert point.load().__name__ == "pytest_scene_dispatcher"


def test_a_failure_shows_the_cause_the_input_and_a_hit_map(run):
    result = run(COVERED)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(
        [
            '>*user.tap("deal")',
            "E *Unreachable: cannot tap deal: toast covers all of it",
            "E *Remedy: hide or move toast*",
            "*- scene-dispatcher -*",
            "Recent input:",
            "  pointer_down(x=60, y=20) over deal",
            "  update(dt=0.0167) (the last of 60)",
            "Hit map: *.png",
        ]
    )
    result.stdout.no_fnmatch_line("*_hands.py*")
    assert saved(result, "Hit map")[0].read_bytes().startswith(b"\x89PNG")


def test_xdist_workers_each_save_their_own_map(run):
    result = run(COVERED + "\ntest_again = test_deal\n", "-p", "xdist.plugin", "-n2")
    result.assert_outcomes(failed=2)
    assert len({path for path in saved(result, "Hit map") if path.exists()}) == 2


def test_a_plain_assertion_on_a_stage_of_ones_own_is_explained(run):
    result = run("""
        import pytest
        from dispatcher import Stage, Tap
        from scenegraph import Node, Rect

        @pytest.fixture(scope="module")
        def game():
            return Stage()

        def test_deal(game):
            dealt = []
            deal = game.scene.add(Node("deal", shape=Rect(0, 0, 9, 9)))
            game.events.on(Tap, dealt.append, node=deal)
            game.scene.add(Node("toast", shape=Rect(0, 0, 300, 80)))
            game.pointer_down(5, 5)
            game.pointer_up(5, 5)
            assert dealt

        def test_a_shape_that_raises_does_not_end_the_run(stage):
            class Broken:
                bounds = Rect(0, 0, 50, 50)
                def contains(self, x, y):
                    raise OSError("broken")
            stage.scene.add(Node(shape=Broken()))
            assert False
    """)
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(
        [
            "  pointer_up(x=5, y=5) over toast",
            "*Tap  on deal  covered by toast",
            "No report could be made: OSError('broken')",
        ]
    )


def test_a_monkeys_crash_is_saved(run):
    result = run("""
        from dispatcher import Stage, Wheel
        from dispatcher.testing import monkey

        def build():
            stage = Stage()
            stage.events.on(Wheel, lambda _: 1 / 0)
            return stage

        def test_monkey():
            monkey(build)
    """)
    (path,) = saved(result, "Recording")
    assert [action.name for action in Recording.load(path).actions] == ["wheel"]


def test_the_fixtures_keep_nothing_alive(run):
    result = run("""
        import gc, weakref
        from dispatcher import Tap
        from scenegraph import Node, Rect

        scenes = []

        def test_a_dropped_screen_is_freed(stage, user):
            scenes.append(weakref.ref(stage.scene))
            screen = weakref.ref(stage.scene.add(Node("screen", shape=Rect(0, 0, 9, 9))))
            stage.events.on(Tap, lambda tap: tap.target.detach(), node=screen())
            user.tap("screen")
            gc.collect()
            assert screen() is None

        def test_the_previous_scene_is_freed():
            gc.collect()
            assert scenes[0]() is None
    """)
    result.assert_outcomes(passed=2)


def test_another_project_imports_nothing_and_sees_nothing(run):
    result = run("""
        import sys, pytest

        @pytest.fixture
        def stage():
            return "production"

        def test_fails(stage):
            assert stage == "staging"

        def test_imports():
            assert not {"dispatcher", "scenegraph", "numpy", "PIL"} & sys.modules.keys()
    """)
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.no_fnmatch_line("*- scene-dispatcher -*")
