"""Gymnasium environments on the tick simulator of rc-tools. docs/python.md is the manual."""

import gymnasium

from rc_tools import duel
from rc_tools._library import Error
from rc_tools.batch import Batch
from rc_tools.demonstrations import Demonstration, demonstration
from rc_tools.env import Env
from rc_tools.options import Options
from rc_tools.vector_env import VectorEnv

__all__ = ["Batch", "Demonstration", "Env", "Error", "Options", "VectorEnv", "demonstration", "duel"]

gymnasium.register("RcTools-v0", entry_point="rc_tools:Env", vector_entry_point="rc_tools:VectorEnv")
gymnasium.register(
    "RcTools-v1", entry_point="rc_tools:Env", vector_entry_point="rc_tools:VectorEnv", kwargs={"interface": "player"}
)
