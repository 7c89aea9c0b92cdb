"""Trains an agent on one core to win the whole Fight Cave: it clones the built-in policy, and goes on with PPO."""

import argparse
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

CAVE: rc_tools.Options = {
    "interface": "player",
    "encounter": "fight_caves",
    "max_ticks": 12_000,
    # The others have no use with this kit, and leaving them out saves time.
    "heads": ["move", "pace", "target", "overhead", "prayer", "prayer_off", "drink", "wear.weapon"],
    "rewards": {"win": 1, "loss": -1, "progress": 0.1, "health": 0.5, "unprotected": -0.01},
}
LAST_WAVE = 63
WORLDS = 256
STEPS = 64
# The share of training that only clones.
CLONING = 0.6
# Far from the seeds that training begins with. Its later ones are 64-bit random numbers.
FRESH_SEED = 1_000_000_000


def set_curriculum(batch: rc_tools.Batch, progress: float) -> None:
    """Episodes begin ever earlier, and with supplies as they may be by then. A quarter of the worlds stay with Jad."""
    first = max(1, round(LAST_WAVE * (1 - 2 * progress / CLONING)))
    worn_down = {
        "levels_now": {"hitpoints": [50, 99], "prayer": [10, 99]},
        "supplies": {"Saradomin brew(4)": [3, 10], "Super restore(4)": [6, 13]},
    }
    group = np.arange(WORLDS) % 4
    batch.set_start({"wave": LAST_WAVE, **worn_down}, group == 0)
    batch.set_start({"wave": [first, LAST_WAVE], **worn_down}, (group == 1) | (group == 2))
    batch.set_start({"wave": first}, group == 3)


def lesson_at(progress: float) -> Lesson:
    if progress < CLONING:
        return Lesson(rate=3e-3 * (1 - 0.8 * progress / CLONING), ppo=0, cloning=1, minibatch=512)
    return Lesson(rate=4e-4 * (1 - progress) / (1 - CLONING), ppo=0.2, cloning=1)


def train(steps: int, seed: int) -> tuple[Network, list[tuple[float, ...]]]:
    """The curve has for each update the steps, the loss of cloning, and the learner's episodes and wins."""
    random = np.random.default_rng(seed)
    options: rc_tools.Options = {**CAVE, "expert": True}
    batch = rc_tools.Batch(WORLDS, **options)
    set_curriculum(batch, 0)
    batch.reset(seed * WORLDS)
    network = Network(batch)
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    rollout = Rollout(STEPS, WORLDS, batch)
    is_alone = np.arange(WORLDS) >= WORLDS // 2
    curve: list[tuple[float, ...]] = []
    updates = max(steps // (WORLDS * STEPS), 1)
    for number in range(updates):
        progress = number / updates
        if number % 10 == 0:
            set_curriculum(batch, progress)
        ended = won = 0
        for step in range(STEPS):
            choices, advice = rollout.choose(step, network, batch), batch.advice()
            rollout.advice[step] = torch.from_numpy(advice)
            # The expert steers some worlds at first. Otherwise it only labels the states that the learner gets into.
            steered = ~is_alone & (random.random(WORLDS) < 1 - 3 * progress / CLONING)
            batch.step(np.where(steered[:, None], advice, choices))
            rollout.note_result(step, network, batch)
            has_ended = (batch.terminated | batch.truncated) & is_alone
            ended += int(has_ended.sum())
            won += int((batch.episode_columns["outcome"][has_ended] == 1).sum())
        loss = update(network, optimiser, rollout, lesson_at(progress))
        curve.append(((number + 1) * WORLDS * STEPS, loss, ended, won))
        if number % 20 == 0:
            print(f"{progress:4.0%}: cloning loss {loss:.3f}, won {won} of {ended}", file=sys.stderr)
    batch.close()
    return network, curve


def plot(curve: list[tuple[float, ...]], win_rate: float, path: Path) -> None:
    parts = np.array_split(np.array(curve), min(len(curve), 40))
    millions = [part[-1, 0] / 1e6 for part in parts]
    figure = Figure(figsize=(8, 3.3), layout="constrained")
    figure.suptitle("The Fight Cave: cloning, and then PPO")
    left, right = figure.subplots(1, 2)
    left.plot(millions, [part[:, 3].sum() / max(part[:, 2].sum(), 1) for part in parts], label="in the curriculum")
    left.axhline(win_rate, color="tab:green", linestyle=":", label=f"from wave 1, fresh seeds: {win_rate:.1%}")
    left.set(xlabel="million steps", ylabel="episodes won", ylim=(-0.04, 1.04))
    left.yaxis.set_major_formatter(PercentFormatter(1))
    right.semilogy(millions, [part[:, 1].mean() for part in parts])
    right.set(xlabel="million steps", ylabel="loss of cloning")
    left.axvline(CLONING * millions[-1], color="grey", linewidth=0.8, label="PPO begins")
    right.axvline(CLONING * millions[-1], color="grey", linewidth=0.8)
    figure.legend(loc="outside lower left", ncols=3, frameon=False)
    figure.savefig(path, dpi=100)


def save_episode(network: Network, seed: int, path: Path) -> None:
    options: rc_tools.Options = {**CAVE, "record": True}
    with rc_tools.Batch(auto_reset=False, **options) as batch:
        batch.reset(seed)
        while not (batch.terminated | batch.truncated).all():
            batch.step(network.player(likeliest=True)(batch))
        batch.save_episode(0, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--steps", type=int, default=4_000_000, help="how long to train")
    parser.add_argument("--episodes", type=int, default=1000, help="how many fresh seeds to play afterwards")
    parser.add_argument("--seed", type=int, default=0, help="of the network, the training and the fresh seeds")
    parser.add_argument("-o", "--output", type=Path, default=Path("build/fight-cave"), help="the folder to write to")
    given = parser.parse_args()
    if given.steps < 1 or given.episodes < 1 or not 0 <= given.seed < 2**20:
        parser.error("--steps and --episodes have to be at least 1, and --seed from 0 to 2^20 - 1")
    given.output.mkdir(parents=True, exist_ok=True)
    use_one_core(given.seed)

    network, curve = train(given.steps, given.seed)
    training_seconds = time.process_time()
    torch.save(network.state_dict(), given.output / "network.pt")
    fresh = FRESH_SEED * (given.seed + 1)
    ends = outcomes(network.player(likeliest=True), given.episodes, fresh, CAVE)
    win_rate = float((ends["outcome"] == 1).mean())
    save_episode(network, fresh, given.output / "episode.actions")
    plot(curve, win_rate, given.output / "curve.png")
    results = {
        "steps": int(curve[-1][0]),
        "training_cpu_seconds": round(training_seconds),
        "all_cpu_seconds": round(time.process_time()),
        "episodes": given.episodes,
        "win_rate": win_rate,
        "truncated": float((ends["outcome"] == 0).mean()),
        "mean_last_wave": float(ends["wave"].mean()),
    }
    text = json.dumps(results, indent=2)
    (given.output / "results.json").write_text(text + "\n")
    print(text)


if __name__ == "__main__":
    main()
