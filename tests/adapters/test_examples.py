"""The windowed examples, run as their users run them."""

import runpy
from pathlib import Path

import pytest
from host_display import HOSTS, PATIENCE, need_host, wait_until

from dispatcher.testing import User

EXAMPLES = Path(__file__).parents[2] / "examples"
PAPER = (250, 247, 239)


def color_at(window, point):
    geometry = window.display.xdotool(f"getwindowgeometry --shell {window.id}")
    place = dict(line.split("=") for line in geometry.split())
    return window.display.pixel(int(place["X"]) + point[0], int(place["Y"]) + point[1])


@pytest.mark.parametrize("host", HOSTS)
def test_the_card_table_is_played_and_quit(display, host):
    need_host(host)
    # The card is held well away from where it is looked at, since the cursor is on screen too.
    card, grip, pile = (380, 385), (360, 470), (400, 175)
    with display.window(EXAMPLES / "card_table", host, "--seed", 4) as window:
        display.xdotool(window.at(grip))
        wait_until(lambda: color_at(window, card) == PAPER, "the hand")
        assert color_at(window, pile) != PAPER
        display.xdotool(f"windowfocus --sync {window.id}")
        # SDL ignores a click that comes with the focus, so the focus is proved first.
        for is_shown in (False, True):
            display.xdotool("key Escape")
            wait_until(lambda s=is_shown: (color_at(window, card) == PAPER) is s, "the menu")
        display.xdotool(f"mousedown 1 {window.at((380, 270))} {window.at((340, 270))} mouseup 1")
        wait_until(lambda: color_at(window, pile) == PAPER, "the card on the pile")
        display.xdotool("key Escape shift+Tab Return")
        assert window.process.wait(PATIENCE) == 0


def test_a_box_is_dragged_in_either_half_of_the_split_screen():
    need_host("pygame")
    example = runpy.run_path(str(EXAMPLES / "split_screen.py"))
    for half in (0, 1):
        stage = example["make_stage"]()
        box, camera = stage.scene.find("gold"), stage.cameras[half]

        def top_of_box(box=box, camera=camera):
            x, y, _ = camera.project(box.local_to_world((0, 0, 0.5)))
            return camera.viewport.x + (1 + x) * 240, (1 - y) * 240

        x, y = top_of_box()
        User(stage).drag((x, y), by=(-20, 15))
        assert top_of_box() == pytest.approx((x - 20, y + 15))


def test_the_split_screen_draws_both_halves(display):
    need_host("pygame")
    with display.window(EXAMPLES / "split_screen.py") as window:
        background, corners = (22, 27, 34), [(20, 20), (940, 20)]
        wait_until(lambda: {color_at(window, at) for at in corners} == {background}, "a frame")
