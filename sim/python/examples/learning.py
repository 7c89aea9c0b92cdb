"""Masked PPO with behaviour cloning on a Batch of the player interface. The two training examples share it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import rc_tools

# Gives a choice for each row and head.
Player = Callable[[rc_tools.Batch], NDArray[np.int64]]

# The counts of known items say the same as the slots, in a form that is easier to learn from.
UNUSED_FEATURES = re.compile(r"slot|worn\.|grid\.(hazard|marker)")
# Most features are well below 1.
INPUT_GAIN = 3.0


class Network(nn.Module):
    """One small network reads every NPC's row, so what it learns about a monster holds in any row."""

    def __init__(self, batch: rc_tools.Batch, width: int = 128, row_width: int = 48) -> None:
        super().__init__()
        names = batch.feature_names
        in_rows = [i for i, name in enumerate(names) if re.match(r"npc\d", name)]
        self.own = torch.tensor(
            [i for i, name in enumerate(names) if i not in in_rows and not UNUSED_FEATURES.match(name)]
        )
        self.sizes: list[int] = batch.head_sizes.tolist()
        self.rows = sum(re.fullmatch(r"npc\d+\.present", name) is not None for name in names)
        self.kinds = len(batch.kinds["npcs"])
        if self.rows:
            self.first_row, self.row_size = in_rows[0], len(in_rows) // self.rows
            # The rows are the first choices of `target` after "none".
            self.first_target = sum(self.sizes[: batch.head_names.index("target")]) + 1
            self.read_row = nn.Sequential(
                nn.Linear(self.row_size + self.kinds + 1, row_width),
                nn.ReLU(),
                nn.Linear(row_width, row_width),
                nn.ReLU(),
            )
            self.query = nn.Linear(width, row_width)
        inputs = len(self.own) + (row_width if self.rows else 0)
        self.trunk = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.logits = nn.Linear(width, sum(self.sizes))
        self.value = nn.Linear(width, 1)
        with torch.no_grad():
            self.logits.weight *= 0.1
            # At first it mostly leaves a head alone, as a player does.
            for bias in self.logits.bias.split(self.sizes):
                bias[0] = 1.5

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[list[Tensor], Tensor]:
        """The log-probabilities of each head's choices, and the values."""
        seen = observations[:, self.own] * INPUT_GAIN
        if self.rows:
            rows = observations[:, self.first_row :][:, : self.rows * self.row_size].reshape(-1, self.row_size)
            # A row begins with `present` and `kind`. Most rows are empty, and are not read.
            present = rows[:, 0].nonzero()[:, 0]
            rows = rows[present]
            kinds = nn.functional.one_hot((rows[:, 1] * self.kinds).round().long(), self.kinds + 1)
            read = self.read_row(torch.cat([rows, kinds], 1) * INPUT_GAIN)
            npcs = read.new_zeros(len(seen) * self.rows, read.shape[1]).index_copy(0, present, read)
            npcs = npcs.view(len(seen), self.rows, -1)
            seen = torch.cat([seen, npcs.max(1).values], 1)
        hidden = self.trunk(seen)
        logits = self.logits(hidden)
        if self.rows:
            logits[:, self.first_target : self.first_target + self.rows] = (npcs * self.query(hidden)[:, None]).sum(2)
        heads = logits.masked_fill(~masks, -1e4).split(self.sizes, 1)
        return [head.log_softmax(1) for head in heads], self.value(hidden)[:, 0]

    @torch.no_grad()
    def choose(
        self, observations: NDArray[Any], masks: NDArray[Any], *, likeliest: bool = False
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Choices, their log-probabilities and the values."""
        heads, values = self(torch.from_numpy(observations), torch.from_numpy(masks))
        if likeliest:
            choices = torch.stack([head.argmax(1) for head in heads], 1)
        else:
            sums = [head.exp().cumsum(1) for head in heads]
            choices = torch.cat(
                [torch.searchsorted(one, (1 - torch.rand(len(one), 1)) * one[:, -1:]) for one in sums], 1
            )
        return choices, log_probability(heads, choices), values

    def player(self, *, likeliest: bool) -> Player:
        def play(batch: rc_tools.Batch) -> NDArray[np.int64]:
            choices = np.zeros((batch.rows, len(self.sizes)), np.int64)
            live = ~(batch.terminated | batch.truncated)
            choices[live] = self.choose(batch.observations[live], batch.masks[live], likeliest=likeliest)[0]
            return choices

        return play


def log_probability(heads: list[Tensor], choices: Tensor) -> Tensor:
    return torch.cat([head.gather(1, choices[:, i, None]) for i, head in enumerate(heads)], 1).sum(1)


class Rollout:
    """Some steps of the rows that learn. Each tensor is by step, and then by row."""

    def __init__(self, steps: int, rows: int, batch: rc_tools.Batch) -> None:
        self.observations = torch.zeros(steps, rows, batch.observations.shape[1])
        self.masks = torch.zeros(steps, rows, batch.masks.shape[1], dtype=torch.bool)
        self.choices = torch.zeros(steps, rows, len(batch.head_sizes), dtype=torch.long)
        self.advice = torch.zeros_like(self.choices)
        self.log_probabilities = torch.zeros(steps, rows)
        self.rewards = torch.zeros(steps, rows)
        self.goes_on = torch.zeros(steps, rows)
        self.values = torch.zeros(steps + 1, rows)

    def choose(self, step: int, network: Network, batch: rc_tools.Batch, rows: Any = slice(None)) -> NDArray[np.int64]:
        observations, masks = batch.observations[rows], batch.masks[rows]
        self.observations[step], self.masks[step] = torch.from_numpy(observations), torch.from_numpy(masks)
        self.choices[step], self.log_probabilities[step], self.values[step] = network.choose(observations, masks)
        return np.array(self.choices[step].numpy())

    def note_result(self, step: int, network: Network, batch: rc_tools.Batch, rows: Any = slice(None)) -> None:
        self.rewards[step] = torch.from_numpy(batch.rewards[rows])
        self.goes_on[step] = torch.from_numpy(~(batch.terminated | batch.truncated)[rows])
        if step + 1 == len(self.rewards):
            self.values[-1] = network.choose(batch.observations[rows], batch.masks[rows], likeliest=True)[2]

    def advantages(self, discount: float, smoothing: float) -> Tensor:
        """Generalised advantage estimation. An episode that is cut short counts as ended."""
        result = self.rewards + discount * self.goes_on * self.values[1:] - self.values[:-1]
        for step in reversed(range(len(result) - 1)):
            result[step] += discount * smoothing * self.goes_on[step] * result[step + 1]
        return result


@dataclass(frozen=True)
class Lesson:
    """The weights of an update's losses, and its other settings."""

    rate: float
    ppo: float = 1.0
    cloning: float = 0.0
    # One for each head, or none.
    entropy: Sequence[float] = ()
    discount: float = 0.99
    smoothing: float = 0.9
    minibatch: int = 1024
    clip: float = 0.2


def update(network: Network, optimiser: torch.optim.Optimizer, rollout: Rollout, lesson: Lesson) -> float:
    """Gives the mean loss of cloning."""
    optimiser.param_groups[0]["lr"] = lesson.rate
    advantages = rollout.advantages(lesson.discount, lesson.smoothing)
    returns = advantages + rollout.values[:-1]
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    tensors = rollout.observations, rollout.masks, rollout.choices, rollout.advice, rollout.log_probabilities
    flat = [one.flatten(0, 1) for one in (*tensors, advantages, returns)]
    cloning_losses = [0.0]
    for picked in torch.randperm(len(flat[0])).split(lesson.minibatch):
        observations, masks, choices, advice, before, advantage, target = (one[picked] for one in flat)
        heads, values = network(observations, masks)
        loss = 0.5 * (values - target).square().mean()
        if lesson.ppo:
            ratio = (log_probability(heads, choices) - before).exp()
            held = ratio.clamp(1 - lesson.clip, 1 + lesson.clip)
            loss = loss - lesson.ppo * torch.min(ratio * advantage, held * advantage).mean()
        for weight, head in zip(lesson.entropy, heads, strict=False):
            loss = loss + weight * (head.exp() * head).sum(1).mean()
        if lesson.cloning:
            cloning = -log_probability(heads, advice).mean()
            cloning_losses.append(cloning.item())
            loss = loss + lesson.cloning * cloning
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()
    return sum(cloning_losses) / max(len(cloning_losses) - 1, 1)


def outcomes(player: Player, episodes: int, seed: int, options: rc_tools.Options) -> NDArray[np.void]:
    """The summaries of the seeds from `seed` on. Each is played to its end, so short ones count no more than long."""
    with rc_tools.Batch(episodes, auto_reset=False, **options) as batch:
        batch.reset(seed)
        while not (batch.terminated | batch.truncated).all():
            batch.step(player(batch))
        return batch.episodes


def use_one_core(seed: int) -> None:
    torch.set_num_threads(1)
    # The probabilities of masked choices would be denormal numbers, which are slow.
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
