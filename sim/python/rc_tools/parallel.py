"""One world with several agents, as a PettingZoo environment."""

from typing import Any, Unpack

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from rc_tools import _arguments, _gymnasium
from rc_tools._library import Error
from rc_tools.options import FilePath, Options

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv):
    """The agents are "player_0" and so on. All stay until the episode ends; one that has died can only do nothing."""

    metadata = {"name": "rc_tools_v1", **_gymnasium.RENDERING}  # noqa: RUF012

    def __init__(self, *, terms: bool = False, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        options = {"interface": "player", "record": True, **options}
        self.batch = _gymnasium.open_batch(1, False, terms, render_mode, options, one_agent=False)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{number}" for number in self.batch.agents]
        self.agents: list[str] = []
        self.observation_spaces = {agent: _gymnasium.observation_space(self.batch) for agent in self.possible_agents}
        self.action_spaces = {agent: _gymnasium.action_space(self.batch) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.MultiDiscrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """`options` says how this episode begins, as in `Batch.set_start`."""
        seed = None if seed is None else _arguments.seed(seed)
        # PettingZoo's own checker passes {"options": 1}, and expects it to be ignored.
        self.batch.set_start({name: value for name, value in (options or {}).items() if name != "options"})
        self.batch.reset(seed)
        self.agents = list(self.possible_agents)
        return self._seen()

    def step(
        self, actions: dict[str, ArrayLike]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that has no action does nothing."""
        batch = self.batch
        if not self.agents:
            raise Error("step: no episode is under way; call reset")
        choices = np.zeros((batch.rows, len(batch.head_sizes)), np.int64)
        for agent, action in actions.items():
            if agent not in self.agents:
                raise Error(f"actions: there is no agent {agent!r}; there are {', '.join(self.agents)}")
            choices[self.agents.index(agent)] = _arguments.array(agent, action, choices.shape[1:], "iu", "integers")
        batch.step(choices)
        observations, infos = self._seen()
        has_ended = batch.terminated[0] or batch.truncated[0]
        for row, agent in enumerate(self.agents):
            if batch.terms.size > 0:
                infos[agent]["terms"] = batch.terms[row].copy()
            if has_ended:
                infos[agent]["summary"] = _gymnasium.summary(batch, row)
        if has_ended:
            self.agents = []
        return observations, self._each(batch.rewards), self._each(batch.terminated), self._each(batch.truncated), infos

    def advice(self) -> dict[str, NDArray[np.int64]]:
        """What the expert would choose now. It needs `expert=True`."""
        return dict(zip(self.possible_agents, self.batch.advice(), strict=True))

    def render(self) -> NDArray[np.uint8] | None:
        return self.batch.draw(0) if self.render_mode else None

    def save_episode(self, path: FilePath, *, previous: bool = False) -> None:
        self.batch.save_episode(0, path, previous=previous)

    def close(self) -> None:
        self.batch.close()

    def _each(self, values: NDArray[Any]) -> dict[str, Any]:
        return dict(zip(self.possible_agents, values.tolist(), strict=True))

    def _seen(self) -> tuple[Observations, Infos]:
        batch = self.batch
        agents = list(enumerate(self.possible_agents))
        # This is the form that MultiDiscrete.sample takes, as PettingZoo's users expect of a mask.
        infos = {agent: {"action_mask": batch.split_mask(batch.masks[row].copy())} for row, agent in agents}
        return {agent: batch.observations[row].copy() for row, agent in agents}, infos
