"""Turn results into Markdown and a chart."""

import math
import os
import platform
import re
import statistics
from importlib import metadata
from pathlib import Path

from harness import INTERPRETED, OURS, Result

START, END = "<!-- benchmarks:start -->", "<!-- benchmarks:end -->"
MEAN_LEAD = 1.8
PEERS = "esper psygnal pyee pyglet blinker kivy PySide6-Essentials pygame_gui panda3d pygfx"

Sections = dict[str, list[Result]]


def amount(cost: float, unit: str = "s") -> str:
    if cost == math.inf:
        return "cut off"
    if unit != "s":
        return f"{cost:,.0f} {unit}"
    for name, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if cost >= size * 0.9995:
            return f"{cost / size:.3g} {name}"
    return f"{cost * 1e9:.0f} ns"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 99.95 else f"{ratio:#.3g}x"


def ranked_peers(result: Result) -> list[str]:
    return sorted(result.job.peers, key=result.costs.__getitem__)


def lead(result: Result) -> float | None:
    """Return the fastest peer's cost over ours, if both finished."""
    best = min((result.costs[peer] for peer in result.job.peers), default=math.inf)
    ours = result.costs[OURS]
    return best / ours if 0 < ours < math.inf and best < math.inf else None


def is_met(result: Result) -> bool:
    job, ours, ratio = result.job, result.costs[OURS], lead(result)
    if ours >= (job.ceiling or math.inf):
        return False
    return ratio is None or ratio >= (job.lead or (1 / job.growth if job.growth else 0))


def _row(result: Result, judged: bool) -> dict[str, str]:
    job, costs, ratio = result.job, result.costs, lead(result)
    peers = [f"{peer}: {amount(costs[peer], job.unit)}" for peer in ranked_peers(result)]
    targets = [
        f"≥ {job.lead:g}x" if job.lead else "",
        f"≤ {job.growth:g}x" if job.growth and job.growth < math.inf else "",
        f"< {amount(job.ceiling, job.unit)}" if job.ceiling else "",
    ]
    target = ", ".join(filter(None, targets)) if judged else ""
    return {
        "Job": job.name,
        "Ours": amount(costs[OURS], job.unit),
        "Interpreted": amount(costs[INTERPRETED], job.unit) if INTERPRETED in costs else "",
        "Fastest peer": "" if job.growth else "".join(peers[:1]),
        "Lead": times(ratio) if ratio and not job.growth else "",
        "Baseline": peers[0] if job.growth else "",
        "Ratio": times(1 / ratio) if ratio and job.growth else "",
        "Target": target,
        "Met": target and ("yes" if is_met(result) else "**no**"),
        "Other peers": "; ".join(peers[1:]),
    }


def _table(results: list[Result], judged: bool) -> str:
    rows = [_row(result, judged) for result in results]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row[name] for name in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _means(results: list[Result], judged: bool) -> list[str]:
    sentences = []
    for group in dict.fromkeys(result.job.group for result in results if result.job.group):
        leads = [ratio for r in results if r.job.group == group and (ratio := lead(r))]
        if len(leads) > 1:
            mean = statistics.geometric_mean(leads)
            verdict = (
                f" The target of {MEAN_LEAD}x is {'met' if mean >= MEAN_LEAD else '**missed**'}."
            )
            sentences.append(
                f"Geometric mean of the lead in {len(leads)} {group} jobs: {times(mean)}."
                + (verdict if judged else "")
            )
    return sentences


def _setting(compiled: bool) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = ", ".join(f"{peer} {metadata.version(peer)}" for peer in PEERS.split())
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}, CPython {platform.python_version()}. "
        f"Ours is the {'compiled' if compiled else 'interpreted'} build. Peers: {peers}. "
        "Times are the median CPU time of one operation. Lead is the fastest peer's time over "
        "ours; ratio is our time over our own baseline. A contender that is cut off overran "
        "the job's limit of CPU time."
    )


def markdown(sections: Sections, compiled: bool, judged: bool) -> str:
    """Return each family's tables: one against peers, and one against our own baselines."""
    blocks = [_setting(compiled)]
    for title, results in sections.items():
        against_peers = [result for result in results if not result.job.growth]
        against_itself = [result for result in results if result.job.growth]
        blocks.append(f"### {title}")
        blocks += [_table(part, judged) for part in (against_peers, against_itself) if part]
        blocks += _means(results, judged)
    return "\n\n".join(blocks)


def around_markers(page: Path) -> tuple[str, str]:
    """Return a page's text up to the start marker, and from the end marker on."""
    before, start, rest = page.read_text(encoding="utf-8").partition(START)
    _, end, after = rest.partition(END)
    if not end:
        raise ValueError(f"{page} needs the line {START} and, below it, {END}")
    return before + start, end + after


def write_page(page: Path, tables: str) -> None:
    before, after = around_markers(page)
    page.write_text(f"{before}\n\n{tables}\n\n{after}", encoding="utf-8")
