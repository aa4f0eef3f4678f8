"""The pytest plugin of scene-dispatcher: `stage` and `user` fixtures, and reports on failures.

pytest loads it in every project of an environment, so it imports the library only once a test
uses it.
"""

import sys
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from dispatcher import Stage
    from dispatcher.testing import FailureReport, User

_REPORTS: "pytest.StashKey[dict[Stage, FailureReport]]" = pytest.StashKey()
_SECTION = "scene-dispatcher"


@pytest.fixture
def stage() -> "Stage":
    """Return an empty Stage. Override this fixture to build your own interface."""
    from dispatcher import Stage

    return Stage()


@pytest.fixture
def user(stage: "Stage") -> "User":
    """Return a simulated user of the `stage` fixture."""
    from dispatcher.testing import User

    return User(stage)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(request: pytest.FixtureRequest) -> Generator[None, Any, Any]:
    """Watch the Stage of a test's own fixture at once, to see the input that later ones send."""
    value = yield
    if isinstance(request.node, pytest.Item):
        _watch(request.node, value)
    return value


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Watch the Stages of fixtures with a wider scope too."""
    for value in _fixtures(item):
        _watch(item, value)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Add a section to a failure's report, which xdist carries to the terminal."""
    report = yield
    if report.failed and call.excinfo is not None and call.when != "teardown":
        try:
            texts = _texts(item, call.excinfo.value)
        except Exception as error:
            # A user's own shape may raise here, and an error in a hook would end the whole run.
            texts = [f"No report could be made: {error!r}"]
        report.sections.extend((_SECTION, text) for text in texts)
    if call.when == "teardown" and _REPORTS in item.stash:
        for each in item.stash[_REPORTS].values():
            each.close()
        del item.stash[_REPORTS]
    return report


def _fixtures(item: pytest.Item) -> list[Any]:
    return list((getattr(item, "funcargs", None) or {}).values())


def _is_a(value: object, module: str, name: str) -> bool:
    """Test a value's class without importing it, or waking a lazy proxy."""
    kind = getattr(sys.modules.get(module), name, None)
    return isinstance(kind, type) and issubclass(type(value), kind)


def _watch(item: pytest.Item, value: Any) -> None:
    # Another project may have a package of its own called `dispatcher`.
    if "dispatcher.input" not in sys.modules:
        return
    stage = value.stage if _is_a(value, "dispatcher.testing", "User") else value
    if _is_a(stage, "dispatcher.input", "Stage"):
        from dispatcher.testing import FailureReport

        reports = item.stash.setdefault(_REPORTS, {})
        if stage not in reports:
            reports[stage] = FailureReport(stage)


def _texts(item: Any, error: Any) -> list[str]:
    reports = item.stash.get(_REPORTS, {})
    is_crash = _is_a(error, "dispatcher.testing", "MonkeyCrash")
    if not (reports or is_crash):
        return []
    # pytest gives each xdist worker a folder of its own, and clears those of old runs.
    folder = item.config._tmp_path_factory.mktemp("scene-dispatcher")
    if is_crash:
        return [f"Recording: {error.recording.save(folder / 'crash.jsonl')}"]
    users = {v.stage: v for v in _fixtures(item) if _is_a(v, "dispatcher.testing", "User")}
    return [
        report.text(error, users.get(stage), folder / f"hit-map-{number}.png")
        for number, (stage, report) in enumerate(reports.items(), 1)
    ]
