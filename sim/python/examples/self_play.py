"""Trains a duellist on one core by self-play, and then tries it against the scripted opponents."""

import argparse
import copy
import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import rc_tools
from learning import Lesson, Network, Rollout, outcomes, update, use_one_core

HEADS = ["target", "spell", "overhead", "prayer", "eat", "drink", "eat_too"]
GEAR = ["wear.weapon", "wear.body", "wear.legs", "wear.shield"]
# A player is paid its own reward less the other's. Hits are a matter of luck, so an attack that is not prayed against
# counts at once. Damage that is eaten away again still counts, since food runs out.
REWARDS = {
    "win": 1,
    "health": 0.3,
    "damage_taken": -0.007,
    "food_wasted": -0.01,
    "prayer_wasted": -0.005,
    "unprotected": -0.03,
}
WORLDS = 1024
STEPS = 48
# Training begins far below both. The first seeds choose a network, and the second measure it.
TRIAL_SEED = 500_000_000
FRESH_SEED = 1_000_000_000


def duel(opponent: str | None = None, seat: int = 0) -> rc_tools.Options:
    return {**rc_tools.duel.options(opponent, seat=seat), "heads": HEADS + GEAR, "rewards": REWARDS, "max_ticks": 500}


def win_rate(network: Network, opponent: str, episodes: int, seed: int) -> float:
    """Half of them are from each seat, since the first player acts first. A draw or a time-out is no win."""
    halves = (episodes + 1) // 2, episodes // 2
    ends = [
        outcomes(network.player(likeliest=True), count, seed + seat * episodes, duel(opponent, seat))
        for seat, count in enumerate(halves)
        if count > 0
    ]
    return float((np.concatenate(ends)["outcome"] == 1).mean())


def entropy(overhead: float, others: float) -> list[float]:
    """Prayer is a guessing game, in which one who stops trying the other guesses is soon read."""
    return [overhead if head == "overhead" else others for head in HEADS + GEAR]


def learn_the_basics(network: Network, optimiser: torch.optim.Optimizer, updates: int, seed: int) -> None:
    """Roughly clones the middle opponent, from whom it learns to eat, drink and switch gear at all."""
    players = [{"team": team, "without": rc_tools.duel.OPPONENTS["middle"]} for team in (0, 1)]
    options: rc_tools.Options = {**duel(), "players": players, "expert": True}
    lesson = Lesson(rate=2e-3, ppo=0, cloning=1, entropy=entropy(0.3, 0.04), minibatch=512)
    with rc_tools.Batch(WORLDS // 2, **options) as batch:
        batch.reset(seed)
        rollout = Rollout(STEPS, batch.rows, batch)
        is_alone = np.arange(batch.rows)[:, None] % 4 == 0
        for _ in range(updates):
            for step in range(STEPS):
                choices, advice = rollout.choose(step, network, batch), batch.advice()
                rollout.advice[step] = torch.from_numpy(advice)
                batch.step(np.where(is_alone, choices, advice))
                rollout.note_result(step, network, batch)
            update(network, optimiser, rollout, lesson)


def train(steps: int, trials: int, seed: int) -> tuple[Network, list[tuple[int, float]]]:
    """The curve has the steps of self-play so far, and the win rate against the middle opponent.

    Self-play goes round in circles, so the last network need not be the best. This gives the best on the curve.
    """
    random = np.random.default_rng(seed)
    batch = rc_tools.Batch(WORLDS, **duel())
    # With less food, duels come to their end more often.
    batch.set_start({"supplies": {"Anglerfish": [4, 10]}})
    batch.reset(seed * WORLDS)
    # In half of the worlds an earlier network has one seat, so that old tricks are not forgotten.
    world, seat = np.divmod(np.arange(batch.rows), 2)
    is_past = (world % 2 == 0) & (seat == world // 2 % 2)
    learners, past_rows = np.flatnonzero(~is_past), np.flatnonzero(is_past)
    updates = max(steps // (len(learners) * STEPS), 1)

    network = Network(batch)
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    learn_the_basics(network, optimiser, min(updates, 60), seed)
    past = [copy.deepcopy(network)]
    curve = [(0, win_rate(network, "middle", trials, TRIAL_SEED))]
    rollout = Rollout(STEPS, len(learners), batch)
    choices = np.zeros((batch.rows, len(batch.head_sizes)), np.int64)
    for number in range(1, updates + 1):
        other = past[random.integers(len(past))]
        for step in range(STEPS):
            choices[learners] = rollout.choose(step, network, batch, learners)
            choices[past_rows] = other.choose(batch.observations[past_rows], batch.masks[past_rows])[0]
            batch.step(choices)
            batch.rewards -= batch.rewards.reshape(-1, 2)[:, ::-1].flatten()
            rollout.note_result(step, network, batch, learners)
        left = 1 - (number - 1) / updates
        doubt = entropy(0.01 + 0.01 * left, 0.003 * left)
        update(network, optimiser, rollout, Lesson(rate=1.2e-3 * left, entropy=doubt, smoothing=0.8, minibatch=8192))
        if number % max(updates // 20, 1) == 0:
            past.append(copy.deepcopy(network))
            curve.append((number * len(learners) * STEPS, win_rate(network, "middle", trials, TRIAL_SEED)))
            print(f"{curve[-1][0]:,} steps: beats the middle opponent in {curve[-1][1]:.0%}", file=sys.stderr)
    batch.close()
    return past[int(np.argmax([rate for _, rate in curve]))], curve


def plot(curve: list[tuple[int, float]], path: Path) -> None:
    figure = Figure(figsize=(5, 3.3), layout="constrained")
    axes = figure.subplots()
    axes.plot([steps / 1e6 for steps, _ in curve], [rate for _, rate in curve])
    axes.set(title="Self-play", xlabel="million steps", ylabel="wins against the middle opponent", ylim=(-0.04, 1.04))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--steps", type=int, default=12_000_000, help="how long it plays itself")
    parser.add_argument("--episodes", type=int, default=1000, help="how many fresh seeds to play against each opponent")
    parser.add_argument("--seed", type=int, default=0, help="of the network, the training and the fresh seeds")
    parser.add_argument("-o", "--output", type=Path, default=Path("build/duel"), help="the folder to write to")
    given = parser.parse_args()
    if given.steps < 1 or given.episodes < 1 or not 0 <= given.seed < 2**20:
        parser.error("--steps and --episodes have to be at least 1, and --seed from 0 to 2^20 - 1")
    given.output.mkdir(parents=True, exist_ok=True)
    use_one_core(given.seed)

    network, curve = train(given.steps, min(given.episodes, 200), given.seed)
    training_seconds = time.process_time()
    torch.save(network.state_dict(), given.output / "network.pt")
    plot(curve, given.output / "curve.png")
    fresh = FRESH_SEED * (given.seed + 1)
    results = {
        "win_rates": {name: win_rate(network, name, given.episodes, fresh) for name in rc_tools.duel.OPPONENTS},
        "middle_before_self_play": curve[0][1],
        "middle_at_the_end": curve[-1][1],
        "episodes": given.episodes,
        "training_cpu_seconds": round(training_seconds),
        "all_cpu_seconds": round(time.process_time()),
    }
    text = json.dumps(results, indent=2)
    (given.output / "results.json").write_text(text + "\n")
    print(text)


if __name__ == "__main__":
    main()
