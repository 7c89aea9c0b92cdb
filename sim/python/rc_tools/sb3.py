"""Many worlds for Stable-Baselines3, which nothing else in the package needs."""

from typing import Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from rc_tools import _gymnasium
from rc_tools._library import Error
from rc_tools.options import Options


class VecEnv(vec_env.VecEnv):
    """It gives copies, since the algorithms keep an observation across a step. It reports episodes as Monitor does."""

    def __init__(self, num_envs: int = 1, **options: Unpack[Options]) -> None:
        self.batch = _gymnasium.open_batch(num_envs, True, False, None, options)
        self.render_mode = None
        super().__init__(num_envs, _gymnasium.observation_space(self.batch), _gymnasium.action_space(self.batch))

    def reset(self) -> NDArray[np.float32]:
        """What `set_options` was given says how a world's episodes begin, until the next call."""
        for options in {repr(one): one for one in self._options}.values():
            self.batch.set_start(options, np.array([one == options for one in self._options]))
        self.batch.reset(self._seeds)
        self._reset_seeds()
        self._reset_options()
        return self.batch.observations.copy()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        batch = self.batch
        batch.step(self._actions)
        ended = batch.terminated | batch.truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for world in np.flatnonzero(ended).tolist():
            summary = _gymnasium.summary(batch, world)
            infos[world] = {
                "terminal_observation": batch.final_observations[world].copy(),
                "TimeLimit.truncated": bool(batch.truncated[world]),
                "episode": {"r": summary["reward"], "l": summary["ticks"]},
                "is_success": summary["outcome"] == 1,
                "summary": summary,
            }
        return batch.observations.copy(), batch.rewards.copy(), ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self.batch.masks.copy()

    def close(self) -> None:
        self.batch.close()

    # No world has an object of its own, so these answer for all alike.

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise Error(f"cannot set {attr_name!r}: the worlds have no attributes of their own")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name != "action_masks":
            raise Error(f"cannot call {method_name!r}: a world's only method is 'action_masks'; see the `batch`")
        return list(self.batch.masks[list(self._get_indices(indices))])

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
