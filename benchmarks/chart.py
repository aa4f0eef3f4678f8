"""The chart of our lead over the fastest peer, job by job."""

from pathlib import Path

import report
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

MET, MISSED, INK = "#2878b5", "#e08a2e", "#222222"
LEAST, MOST = 0.1, 64.0
ROW_INCHES = 0.19


def draw(sections: report.Sections, path: Path) -> None:
    """Draw a bar for each job that has a target against peers, in two columns."""
    blocks = {
        title: [(r, lead) for r in results if r.job.lead and (lead := report.lead(r))]
        for title, results in sections.items()
    }
    blocks = {title: bars for title, bars in blocks.items() if bars}
    half = sum(len(bars) + 2 for bars in blocks.values()) / 2
    figure = Figure(layout="constrained")
    columns, rows = figure.subplots(1, 2), [0, 0]
    labels: list[dict[int, str]] = [{}, {}]
    for title, bars in blocks.items():
        side = int(rows[0] + len(bars) / 2 > half)
        axes = columns[side]
        axes.text(-0.02, rows[side], title, weight="bold", ha="right", va="center",
                  transform=axes.get_yaxis_transform())  # fmt: skip
        for row, (result, lead) in enumerate(bars, rows[side] + 1):
            end = min(max(lead, LEAST), MOST)
            axes.barh(row, end - 1, 0.7, left=1, color=MET if report.is_met(result) else MISSED)
            axes.plot(result.job.lead, row, "|", color=INK, markersize=9)
            axes.text(1.02, row, report.times(lead), size=8, va="center",
                      transform=axes.get_yaxis_transform())  # fmt: skip
            labels[side][row] = result.job.name
        rows[side] += len(bars) + 2
    for axes, names in zip(columns, labels, strict=True):
        axes.set(xscale="log", xlim=(LEAST, MOST), ylim=(max(rows) - 1, -1))
        axes.set_xticks([0.125, 0.5, 1, 2, 8, 32], ["⅛x", "½x", "1x", "2x", "8x", "32x"], size=8)
        axes.set_yticks(list(names), list(names.values()), size=8)
        axes.minorticks_off()
        axes.tick_params(left=False)
        axes.axvline(1, color=INK, linewidth=0.8)
        axes.spines[["top", "left", "right"]].set_visible(False)
    figure.suptitle("Speed against the fastest peer at each job (right of 1x is faster)")
    key = [
        Patch(color=MET, label="target met"),
        Patch(color=MISSED, label="target missed"),
        Line2D([], [], color=INK, marker="|", linestyle="", label="target"),
    ]
    figure.legend(handles=key, loc="outside lower center", ncols=3, frameon=False)
    figure.set_size_inches(14, 1.2 + ROW_INCHES * max(rows))
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
