"""One world as a Gymnasium environment."""

from typing import Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from rc_tools import _arguments, _gymnasium
from rc_tools.options import FilePath, Options

Observation = NDArray[np.float32]
Info = dict[str, Any]


class Env(gymnasium.Env[Observation, NDArray[np.integer[Any]]]):
    """It records its episodes unless `record=False`. Its arrays are copies, since Gymnasium's callers keep them."""

    metadata = _gymnasium.RENDERING

    def __init__(self, *, terms: bool = False, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        if options.get("record") is None:
            options["record"] = True
        self.batch = _gymnasium.open_batch(1, False, terms, render_mode, options)
        # Gymnasium's own vector environments write into this, so it is not the class's.
        self.metadata = dict(self.metadata)
        self.render_mode = render_mode
        self.observation_space = _gymnasium.observation_space(self.batch)
        self.action_space = _gymnasium.action_space(self.batch)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """`options` says how this episode begins, as in `Batch.set_start`."""
        seed = None if seed is None else _arguments.seed(seed)
        self.batch.set_start(options)
        self.batch.reset(seed)
        super().reset(seed=seed)
        return self._seen()

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        batch = self.batch
        batch.step(_arguments.array("action", action, batch.head_sizes.shape, "iu", "integers")[np.newaxis])
        observation, info = self._seen()
        terminated, truncated = batch.terminated.item(), batch.truncated.item()
        if batch.terms.size > 0:
            info["terms"] = batch.terms[0].copy()
        if terminated or truncated:
            info["summary"] = _gymnasium.summary(batch, 0)
        return observation, batch.rewards.item(), terminated, truncated, info

    def render(self) -> Any:
        return self.batch.draw(0) if self.render_mode else None

    def advice(self) -> NDArray[np.int64]:
        """What the expert would choose now. It needs `expert=True`."""
        return self.batch.advice().flatten()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each choice can be made, head after head."""
        return self.batch.masks.flatten()

    def snapshot(self) -> bytes:
        return self.batch.snapshot(0)

    def restore(self, snapshot: bytes) -> tuple[Observation, Info]:
        """Gives what `reset` gives, which has to have been called once."""
        self.batch.restore(0, snapshot)
        return self._seen()

    def save_episode(self, path: FilePath, *, previous: bool = False) -> None:
        """Writes the episode so far, or the one before the last reset, as an action file."""
        self.batch.save_episode(0, path, previous=previous)

    def close(self) -> None:
        self.batch.close()

    def _seen(self) -> tuple[Observation, Info]:
        return self.batch.observations.flatten(), {"action_mask": self.action_masks()}
