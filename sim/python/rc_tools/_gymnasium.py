"""What the environments share in turning a Batch into Gymnasium's terms."""

import secrets
from typing import Any

import numpy as np
from gymnasium import spaces

from rc_tools._library import EPISODE_FIELDS, Error
from rc_tools.batch import Batch
from rc_tools.options import Options

# Three times the game's own pace.
RENDERING = {"render_modes": ["rgb_array"], "render_fps": 5}


def open_batch(
    worlds: int, auto_reset: bool, terms: bool, render_mode: str | None, options: Options, *, one_agent: bool = True
) -> Batch:
    if render_mode not in (None, "rgb_array"):
        raise Error(
            f"render_mode: expected 'rgb_array' or None, but found {render_mode!r}; rc-view shows saved episodes"
        )
    if "worlds" in options:
        raise Error("worlds: an Env has one world, and the others take `num_envs`")
    if "auto_reset" in options:
        raise Error("auto_reset: only a Batch takes it; a VectorEnv takes `autoreset_mode`")
    if options.get("seed") is None:
        # In Gymnasium, environments that were given no seed differ from each other.
        options = {**options, "seed": secrets.randbits(62)}
    batch = Batch(worlds, auto_reset=auto_reset, terms=terms, **options)
    if one_agent and len(batch.agents) > 1:
        batch.close()
        raise Error("players: several agents need a Batch, or rc_tools.parallel.ParallelEnv")
    return batch


def observation_space(batch: Batch) -> spaces.Box:
    return spaces.Box(batch.low, batch.high, dtype=np.float32)


def action_space(batch: Batch) -> spaces.MultiDiscrete:
    return spaces.MultiDiscrete(batch.head_sizes)


def summary(batch: Batch, row: int) -> dict[str, Any]:
    values = dict(zip(EPISODE_FIELDS, batch.episodes[row].item(), strict=True))
    # Gymnasium would gather a plain int into an array of int64, which half of all seeds overflow.
    return {**values, "seed": np.uint64(values["seed"])}
