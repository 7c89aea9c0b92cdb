"""Prints the steps a second of a VectorEnv beside those of rc-bench, which it follows in options and method."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np

import rc_tools
from rc_tools._library import library

ROOT = Path(__file__).resolve().parents[2]
OPTIONS = ROOT / "fixtures/environments/benchmark.json"
WORLDS = 1024
SCENARIO = f"env/random/{WORLDS}_worlds"
WARM_UP_TICKS = 600
TIMED_TICKS = 400
REPEATS = 3
STARTS = 4096


class Rollout:
    """The choices are drawn ahead, and each step takes its own from a random place among them."""

    def __init__(self) -> None:
        # As in rc-bench, every step is a tick, and nothing is copied.
        options = json.loads(OPTIONS.read_text())
        self.env = rc_tools.VectorEnv(WORLDS, autoreset_mode="SameStep", copy=False, **options)
        self.random = np.random.default_rng(1)
        sizes = self.env.batch.head_sizes
        self.choices = self.random.integers(sizes, size=(WORLDS + STARTS, len(sizes)))
        self.env.reset(seed=0)
        self.seconds(WARM_UP_TICKS)

    def seconds(self, ticks: int) -> float:
        """Processor time, as rc-bench takes it for one thread."""
        actions = [self.choices[first : first + WORLDS] for first in self.random.integers(STARTS, size=ticks)]
        began = time.thread_time()
        for action in actions:
            self.env.step(action)
        return time.thread_time() - began

    def rate(self) -> float:
        return WORLDS * TIMED_TICKS / min(self.seconds(TIMED_TICKS) for _ in range(REPEATS))

    def seconds_inside_and_outside(self) -> tuple[float, float]:
        """Of the C call, for one step of all worlds. Unlike two programs' rates, both feel the same load."""
        step = library().rc_env_step
        inside = 0.0

        def timed_step(*arguments: object) -> object:
            nonlocal inside
            began = time.thread_time()
            result = step(*arguments)
            inside += time.thread_time() - began
            return result

        ticks = REPEATS * TIMED_TICKS
        with mock.patch.object(library(), "rc_env_step", timed_step):
            total = self.seconds(ticks)
        return inside / ticks, (total - inside) / ticks


def player_seconds(*, expert: bool) -> float:
    """Of one world's step through the player interface, in which it attacks its first row and does nothing else."""
    with rc_tools.Batch(WORLDS, interface="player", encounter="fight_caves", wave=30, expert=expert) as batch:
        batch.reset(0)
        choices = np.zeros((WORLDS, len(batch.head_sizes)), np.int64)
        choices[:, batch.head_names.index("target")] = 1
        began = time.thread_time()
        for _ in range(TIMED_TICKS):
            batch.step(choices)
        return (time.thread_time() - began) / (WORLDS * TIMED_TICKS)


def native_rate(program: Path) -> float:
    command = [str(program), "--json", "--filter", SCENARIO, "--env", str(OPTIONS), "--repeats", str(REPEATS)]
    try:
        results = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot run rc-bench: {error}")
    return next(1e6 / float(result["microseconds"]) for result in results if result["name"] == SCENARIO)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--rc-bench", type=Path, default=ROOT / "build/bin/rc-bench", help="built with the library")
    parser.add_argument("--rounds", type=int, default=3, help="the two take turns, and the best of each counts")
    given = parser.parse_args()
    if given.rounds < 1:
        parser.error("--rounds has to be at least 1")

    rollout = Rollout()
    native, python = np.max([(native_rate(given.rc_bench), rollout.rate()) for _ in range(given.rounds)], axis=0)
    inside, outside = rollout.seconds_inside_and_outside()
    print(f"{SCENARIO}, on one thread")
    print(f"native     {native:12,.0f} steps a second")
    print(f"VectorEnv  {python:12,.0f} steps a second, {python / native:.1%} of native")
    print(f"A call of step takes {inside * 1e6:.0f} µs in C and {outside * 1e6:.0f} µs in Python: ", end="")
    print(f"{inside / (inside + outside):.1%} is in C")
    alone, advised = (player_seconds(expert=expert) * 1e6 for expert in (False, True))
    print(f"A step of the player interface takes {alone:.1f} µs, and {advised:.1f} µs with the expert")


if __name__ == "__main__":
    main()
