"""Finds librc_env, and declares what sim/agents/env/rc_env.h declares."""

import ctypes
import functools
import os
from ctypes import POINTER, c_char_p, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np


class Error(ValueError):
    """A call was refused, and has changed no world."""


class Shape(ctypes.Structure):
    _fields_ = (
        ("worlds", c_size_t),
        ("features", c_size_t),
        ("heads", c_size_t),
        ("head_sizes", POINTER(c_int64)),
        ("choices", c_size_t),
        ("terms", c_size_t),
        ("agents", c_size_t),
    )


class Buffers(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("observations", c_void_p),
        ("masks", c_void_p),
        ("rewards", c_void_p),
        ("terminated", c_void_p),
        ("truncated", c_void_p),
        ("terms", c_void_p),
        ("final_observations", c_void_p),
        ("episodes", c_void_p),
    )


EPISODE_FIELDS = {"seed": "u8", "reward": "f8", "ticks": "i4", "wave": "i4", "outcome": "i4", "kills": "i4"}
EPISODE = np.dtype(list(EPISODE_FIELDS.items()), align=True)

# Each function's result, and then its parameters.
_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "rc_env_open": (c_void_p, c_char_p),
    "rc_env_close": (None, c_void_p),
    "rc_env_error": (c_char_p,),
    "rc_env_shape": (POINTER(Shape), c_void_p),
    "rc_env_describe": (c_char_p, c_void_p),
    "rc_env_reset": (c_int, c_void_p, c_void_p, c_void_p, POINTER(Buffers)),
    "rc_env_step": (c_int, c_void_p, c_void_p, POINTER(Buffers)),
    "rc_env_snapshot": (c_int64, c_void_p, c_size_t, c_void_p, c_size_t),
    "rc_env_restore": (c_int, c_void_p, c_size_t, c_char_p, c_size_t, POINTER(Buffers)),
    "rc_env_copy": (c_int, c_void_p, c_size_t, c_size_t, POINTER(Buffers)),
    "rc_env_hash": (c_int, c_void_p, c_size_t, POINTER(c_uint64)),
    "rc_env_save_episode": (c_int, c_void_p, c_size_t, c_int, c_char_p),
    "rc_env_draw": (c_int, c_void_p, c_size_t, c_size_t, c_void_p),
    "rc_env_set_start": (c_int, c_void_p, c_void_p, c_char_p),
    "rc_env_advise": (c_int64, c_void_p, c_void_p),
    "rc_env_follow": (c_int, c_void_p, c_size_t, c_char_p, POINTER(Buffers)),
}


def _path() -> Path:
    """The variable's library, else the one that pip installed, else the one that `make` built in this checkout."""
    if given := os.environ.get("RC_ENV_LIBRARY"):
        return Path(given).absolute()
    package = Path(__file__).resolve().parent
    built = package.parent.parent.parent / "build/lib/librc_env.so"
    installed = package / "librc_env.so"
    return built if built.exists() and not installed.exists() else installed


@functools.cache
def library() -> ctypes.CDLL:
    """A CDLL releases the GIL for the length of each call."""
    path = _path()
    try:
        loaded = ctypes.CDLL(str(path))
        for name, (result, *parameters) in _FUNCTIONS.items():
            function = getattr(loaded, name)
            function.restype, function.argtypes = result, parameters
    except (OSError, AttributeError) as error:
        raise Error(
            f"cannot load the simulator: {error}. Install rc-tools with pip, run `make python` in a checkout, "
            "or set RC_ENV_LIBRARY to the path of librc_env.so"
        ) from None
    return loaded


def last_error() -> Error:
    return Error(library().rc_env_error().decode(errors="replace"))
