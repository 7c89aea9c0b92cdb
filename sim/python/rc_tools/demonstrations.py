"""An action file as observations and choices, for behaviour cloning."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from rc_tools.batch import Batch
from rc_tools.options import FilePath, Options


@dataclass(frozen=True)
class Demonstration:
    """Each array has a row for each tick and agent: the agents of the first tick, then those of the next."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    choices: NDArray[np.int64]
    rewards: NDArray[np.float32]
    # How many of the file's actions the choices leave out, such as a teleport.
    unexpressed: int
    # For each agent: 1 won, -1 lost, 0 neither.
    outcomes: list[int]


def demonstration(path: FilePath, **options: Unpack[Options]) -> Demonstration:
    """Plays the file exactly as it is written. Give the options of the environment that is to learn from it."""
    options = {"interface": "player", **options}
    steps = []
    with Batch(1, auto_reset=False, **options) as batch:
        batch.reset()
        batch.follow(0, path)
        while not (batch.terminated | batch.truncated).any():
            seen = batch.observations.copy(), batch.masks.copy(), batch.advice()
            batch.step(seen[2])
            steps.append((*seen, batch.rewards.copy()))
        observations, masks, choices, rewards = (np.concatenate(column) for column in zip(*steps, strict=True))
        outcomes = batch.episode_columns["outcome"].tolist()
        return Demonstration(observations, masks, choices, rewards, batch.unexpressed, outcomes)
