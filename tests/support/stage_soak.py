"""Play random moves on one Stage, and report its memory and whether anything is stuck.

python tests/support/stage_soak.py 1000000 --seed 1
"""

import argparse
import gc
import random
import sys
import time

from stage_world import CHANGES, INPUTS, LARGEST, NODES, World

import dispatcher

_MOVES = [
    *INPUTS * 3,
    *["down", "up", "move", "move", "sweep", "click", "key_down", "update"] * 4,
    *CHANGES,
    *["mend", "close_modal", "show"] * 3,
    *["plot"] * 24,
    "let_go",
]


def soak(steps, seed, report=None):
    """Return the world after `steps` moves. A broken promise raises `AssertionError`."""
    rng = random.Random(seed)
    world = World([rng.randint(0, LARGEST) for _ in range(NODES + 4)])
    for step in range(1, steps + 1):
        move = rng.choice(_MOVES), *(rng.randint(0, LARGEST) for _ in range(3))
        try:
            world.play(*move)
        except Exception as error:
            error.add_note(f"At step {step} of seed {seed}: {move}")
            raise
        if step % max(steps // 10, 1000) == 0 or step == steps:
            assert not world.survivors(), f"dropped nodes are alive at step {step} of seed {seed}"
            assert world.stage.events.process_queue(60) == 0, "the queue has not drained"
            if report is not None:
                report(step, world)
    return world


def _report(step, world):
    print(
        f"{step:>11,} steps {world.heard.total():>12,} callbacks "
        f"{len(gc.get_objects()):>8,} objects {sys.getallocatedblocks():>8,} memory blocks "
        f"{len(world.stuck())} stuck",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    started = time.perf_counter()
    world = soak(arguments.steps, arguments.seed, _report)
    print(", ".join(f"{name} {count:,}" for name, count in world.heard.most_common()))
    build = "compiled" if dispatcher.COMPILED else "interpreted"
    print(f"Every promise held, in {time.perf_counter() - started:.0f} s on the {build} build.")


if __name__ == "__main__":
    main()
