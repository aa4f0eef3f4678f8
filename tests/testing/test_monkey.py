import itertools

import pytest
from kit_scenes import box, table

import dispatcher as d
from dispatcher import Key
from dispatcher.testing import MonkeyCrash, Recording, monkey


def healthy():
    return table()[0]


def fragile():
    """Dealing crashes once the card has been put on the pile."""
    stage, log = table()

    def deal(_tap):
        if "card on pile" in log:
            raise IndexError("no card left")

    stage.events.on(d.Tap, deal, node=stage.scene.find("deal"))
    return stage


def test_a_seed_decides_the_input():
    first, again, other = (monkey(healthy, seed=seed, steps=200) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == 200


def test_the_input_is_well_formed_and_varied():
    actions = monkey(healthy, steps=2000, keys=[Key.W, "Ctrl+Z"]).actions
    down = set()
    for action in actions:
        what = tuple(action.arguments.get(name) for name in ("key", "button", "touch_id"))
        if action.name == "blur":
            down.clear()
        elif action.name.endswith("_down"):
            assert what not in down
            down.add(what)
        elif action.name.endswith("_up"):
            down.remove(what)
        elif "touch_id" in action.arguments:
            assert what in down
    assert len({action.name for action in actions}) == 10
    assert {action.arguments.get("key") for action in actions} == {None, "w", "z", "left_ctrl"}


@pytest.mark.parametrize("seed", range(4))
def test_a_crash_comes_with_a_short_recording_that_repeats_it(seed, tmp_path):
    with pytest.raises(MonkeyCrash, match=rf"IndexError\('no card left'\).*seed={seed}") as caught:
        monkey(fragile, seed=seed)
    crash = caught.value
    assert isinstance(crash.__cause__, IndexError)
    assert len(crash.recording) <= 8
    with pytest.raises(IndexError, match="no card left"):
        Recording.load(crash.recording.save(tmp_path / "crash.jsonl")).replay(fragile())


def test_it_finds_a_tiny_control_that_appears_later():
    def build():
        stage, _ = table()
        secret = box(stage.scene, "secret", 5000, 5000, 2, 2, visible=False)
        stage.events.on(d.Drop, lambda _: setattr(secret, "visible", True))
        stage.events.on(d.Tap, lambda _: 1 / 0, node=secret)
        return stage

    with pytest.raises(MonkeyCrash, match="ZeroDivisionError"):
        monkey(build)


@pytest.mark.parametrize("seed", range(3))
def test_it_presses_the_shortcuts_that_there_are(seed):
    def build():
        stage = healthy()
        stage.shortcut("Ctrl+Shift+F7", lambda: 1 / 0)
        return stage

    with pytest.raises(MonkeyCrash, match="ZeroDivisionError") as caught:
        monkey(build, seed=seed)
    assert len(caught.value.recording) == 3
    monkey(build, seed=seed, keys=[Key.W])


@pytest.mark.parametrize("kind", [d.ControllerDown, d.ControllerMove])
def test_it_uses_a_controller_if_anything_listens_for_one(kind, tmp_path):
    def build():
        stage = healthy()
        stage.events.on(kind, lambda _: 1 / 0, node=stage.scene.find("deal"))
        return stage

    with pytest.raises(MonkeyCrash, match="ZeroDivisionError") as caught:
        monkey(build)
    with pytest.raises(ZeroDivisionError):
        Recording.load(caught.value.recording.save(tmp_path / "crash.jsonl")).replay(build())


def test_a_check_that_returns_false_is_a_crash():
    with pytest.raises(MonkeyCrash, match="returned False") as caught:
        monkey(healthy, check=lambda stage: stage.focused is None)
    assert len(caught.value.recording) == 1


def test_a_crash_that_does_not_repeat_says_so():
    builders = itertools.chain([fragile], itertools.repeat(healthy))
    with pytest.raises(MonkeyCrash, match="did not cause it again"):
        monkey(lambda: next(builders)())
    stage = fragile()
    with pytest.raises(MonkeyCrash, match="returns the same Stage"):
        monkey(lambda: stage)


def test_mistakes():
    with pytest.raises(TypeError, match="a function that builds a fresh Stage"):
        monkey(healthy())
    with pytest.raises(TypeError, match="must return a Stage"):
        monkey(table)
    with pytest.raises(ValueError, match="at least 1"):
        monkey(healthy, steps=0)
