"""The example game, run as a user would run it."""

import runpy
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "space_shooter.py"


def play(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", [str(EXAMPLE), *arguments])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    return capsys.readouterr().out.splitlines()


def test_the_wave_is_destroyed(monkeypatch, capsys):
    # Health of 1, 2 and 3, and a shield, take seven bullets. Four volleys fly for five frames each.
    assert play(monkeypatch, capsys) == [
        "destroyed: enemies/scout, enemies/raider, enemies/flagship",
        "score: 600 from 7 shots",
        "70 moves arrived in 20 batches; 10 bodies were removed",
    ]


def test_the_trace_shows_the_shield_stopping_one_hit(monkeypatch, capsys):
    lines = play(monkeypatch, capsys, "--trace")
    [shield] = [place for place, line in enumerate(lines) if line.endswith("stopped it")]
    assert "flagship" in lines[shield]
    assert lines[shield + 1].endswith("Combat.receive at priority 1: skipped, stopped")
    assert lines[-3:] == play(monkeypatch, capsys)
