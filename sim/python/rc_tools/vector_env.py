"""Many worlds as a Gymnasium vector environment. A step does no Python work for a world that goes on."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from rc_tools import _arguments, _gymnasium
from rc_tools._library import EPISODE_FIELDS, Error
from rc_tools.options import FilePath, Options

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

_SUMMARY_MASKS = tuple("_" + name for name in EPISODE_FIELDS)


class VectorEnv(gymnasium.vector.VectorEnv[Floats, NDArray[np.integer[Any]], NDArray[Any]]):
    """With `copy=False` the arrays that it gives are those that the library writes, and the next call changes them."""

    metadata = _gymnasium.RENDERING

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        terms: bool = False,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        # Gymnasium's finaliser closes an environment even if this fails.
        self.closed = True
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = [mode.value for mode in AutoresetMode]
            raise Error(f"autoreset_mode: expected one of {modes}, but found {autoreset_mode!r}") from None
        if max_episode_steps is not None:
            options["max_ticks"] = min(max_episode_steps, options.get("max_ticks") or max_episode_steps)
        self._resets_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        self._resets_next = self.autoreset_mode is AutoresetMode.NEXT_STEP
        self.batch = _gymnasium.open_batch(num_envs, self._resets_at_once, terms, render_mode, options)
        self.closed = False

        self.num_envs = self.batch.worlds
        self.metadata = {"autoreset_mode": self.autoreset_mode, **self.metadata}
        self.render_mode = render_mode
        self.single_observation_space = _gymnasium.observation_space(self.batch)
        self.single_action_space = _gymnasium.action_space(self.batch)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._copies = copy
        self._all = np.ones(self.num_envs, np.bool_)
        self._ended = np.zeros(self.num_envs, np.bool_)

    def reset(self, *, seed: _arguments.Seeds = None, options: dict[str, Any] | None = None) -> tuple[Floats, Info]:
        """One seed gives world i the seed plus i. The option `reset_mask` has a boolean for each world.

        The other options are those of `Batch.set_start`. They hold for those worlds until the next call.
        """
        others = dict(options or {})
        which = _arguments.flags("reset_mask", others.pop("reset_mask", self._all), self.num_envs)
        _arguments.seeds(seed := list(seed) if isinstance(seed, Iterable) else seed, self.num_envs)
        self.batch.set_start(others, which)
        self.batch.reset(seed, which)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        self._ended = self._ended & ~which
        return self._seen()

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        batch = self.batch
        batch.step(actions)
        if self._resets_next and self._ended.any():
            # Those worlds have stood still in this step, with no reward.
            batch.reset(which=self._ended)
            batch.terminated[self._ended] = batch.truncated[self._ended] = False
        self._ended = ended = batch.terminated | batch.truncated

        info: Info = {"action_mask": batch.masks, "_action_mask": self._all}
        if batch.terms.size > 0:
            info.update(terms=batch.terms, _terms=self._all)
        if worlds := ended.nonzero()[0].tolist():
            self._add_endings(info, ended, worlds)
        result = batch.observations, batch.rewards, batch.terminated, batch.truncated, info
        return deepcopy(result) if self._copies else result

    def render(self) -> Any:
        return tuple(self.batch.draw(world) for world in range(self.num_envs)) if self.render_mode else None

    def advice(self) -> NDArray[np.int64]:
        """What the expert would choose now, for each world. It needs `expert=True`."""
        return self.batch.advice()

    def action_masks(self) -> Flags:
        """For each world, whether each choice can be made, head after head."""
        return self.batch.masks.copy() if self._copies else self.batch.masks

    def snapshot(self, world: int) -> bytes:
        return self.batch.snapshot(world)

    def restore(self, world: int, snapshot: bytes) -> tuple[Floats, Info]:
        """Gives what `reset` gives, which has to have been called once."""
        self.batch.restore(world, snapshot)
        self._mark(world, has_ended=False)
        return self._seen()

    def copy_world(self, source: int, target: int) -> tuple[Floats, Info]:
        """Gives what `reset` gives."""
        self.batch.copy_world(source, target)
        self._mark(target, has_ended=self._ended[source])
        return self._seen()

    def save_episode(self, world: int, path: FilePath, *, previous: bool = False) -> None:
        """It needs `record=True`. After an automatic reset, the episode that has ended is the `previous` one."""
        self.batch.save_episode(world, path, previous=previous)

    def close_extras(self, **kwargs: Any) -> None:
        self.batch.close()

    def _add_endings(self, info: Info, ended: Flags, worlds: list[int]) -> None:
        """In Gymnasium's layout: beside each key is one with an underscore, which says for which worlds it holds."""
        summary = self.batch.episode_columns | dict.fromkeys(_SUMMARY_MASKS, ended)
        last = {"summary": summary, "_summary": ended}
        if not self._resets_at_once:
            info.update(last)
            return
        # As in Gymnasium's own, an array of objects with None for a world that goes on.
        final = np.empty(self.num_envs, object)
        for world in worlds:
            final[world] = self.batch.final_observations[world]
        info.update(final_obs=final, _final_obs=ended, final_info=last, _final_info=ended)

    def _mark(self, world: int, has_ended: bool) -> None:
        # The caller has the old array, in the last step's info.
        self._ended = self._ended.copy()
        self._ended[world] = has_ended

    def _seen(self) -> tuple[Floats, Info]:
        result = self.batch.observations, {"action_mask": self.batch.masks, "_action_mask": self._all}
        return deepcopy(result) if self._copies else result
