"""Time scene-dispatcher beside its peers, and check that their answers agree. Needs Linux."""

import argparse
import os
import sys
import time
from pathlib import Path

import harness
import report

import dispatcher

FAMILIES = {
    "events": "Events",
    "picking": "Picking",
    "scenes": "Awkward scenes",
    "pointers": "Input through the Stage",
    "space": "Transforms and rays",
    "building": "Building and tearing down",
    "kit": "The test kit",
    "hosts": "Adapters",
    "sweep": "Every other feature",
}
DOCS = Path(__file__).resolve().parent.parent / "docs"
# No peer may open a window, read the command line, write files or start threads that burn CPU.
ENVIRONMENT = {
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "QT_QPA_PLATFORM": "offscreen",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_VIDEODRIVER": "dummy",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python benchmarks", description=__doc__)
    add = parser.add_argument
    add("only", nargs="*", help="run the jobs whose 'family: name' contains any of these")
    add("--list", action="store_true", help="name the jobs, and run none")
    add("--quick", action="store_true", help="run each job once and small, and judge no target")
    add("--interpreted", action="store_true", help="add a column for the interpreted build")
    add("--write", action="store_true", help="update docs/performance.md and its chart")
    arguments = parser.parse_args()
    if arguments.write:
        if arguments.only or arguments.quick:
            parser.error("--write replaces the whole table, so it needs a full run")
        try:
            report.around_markers(DOCS / "performance.md")
        except (OSError, ValueError) as error:
            parser.error(str(error))
    return arguments


def main() -> int:
    arguments = parse_arguments()
    os.environ.update(ENVIRONMENT)
    effort = harness.QUICK if arguments.quick else harness.FULL
    chosen = [
        (family, job)
        for family in FAMILIES
        for job in harness.jobs_of(family, effort).values()
        if any(part.lower() in f"{family}: {job.name}".lower() for part in arguments.only or [""])
    ]
    if not chosen:
        sys.exit(f"no job matches {arguments.only}; --list names them")
    if arguments.list:
        print(*(f"{family}: {job.name}" for family, job in chosen), sep="\n")
        return 0

    sections: report.Sections = {}
    failures = []
    for number, (family, job) in enumerate(chosen, 1):
        print(
            f"[{number}/{len(chosen)}] {family}: {job.name}", end=" ", file=sys.stderr, flush=True
        )
        start = time.monotonic()
        try:
            result = harness.run(family, job, effort, arguments.interpreted)
        except harness.BenchmarkError as error:
            failures.append(f"FAILED {error}")
            outcome = "FAILED"
        else:
            sections.setdefault(FAMILIES[family], []).append(result)
            outcome = report.amount(result.costs[harness.OURS], job.unit)
        print(f"... {outcome} (took {time.monotonic() - start:.1f} s)", file=sys.stderr)

    tables = report.markdown(sections, dispatcher.COMPILED, judged=not arguments.quick)
    print(tables)
    if failures:
        sys.exit("\n".join(failures))
    if arguments.write:
        import chart  # Late, so that matplotlib is in no contender's process.

        report.write_page(DOCS / "performance.md", tables)
        chart.draw(sections, DOCS / "images" / "performance.png")
    return 0


if __name__ == "__main__":
    sys.exit(main())
