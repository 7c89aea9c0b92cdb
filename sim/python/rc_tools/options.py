"""The options of docs/environment.md as keyword arguments. The library checks their names and values."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from rc_tools._library import Error

FilePath = str | os.PathLike[str]
# A number, or the least and the most that are drawn.
Between = int | Sequence[int]
Kit = str | Mapping[str, Any]


class Options(TypedDict, total=False):
    """All but `worlds` and `auto_reset`, which each class has its own say in."""

    interface: str | None
    encounter: FilePath | None
    wave: Between | None
    one_wave: bool | None
    loadout: Kit | Sequence[Kit] | None
    pack: FilePath | None
    content: Sequence[FilePath] | None
    set_up: Sequence[str] | None
    threads: int | None
    seed: int | None
    max_ticks: int | None
    record: bool | None
    observation: Mapping[str, Any] | None
    heads: Sequence[str] | None
    own_heads: Sequence[Mapping[str, Any]] | None
    rewards: Mapping[str, float] | None
    # The rest is for the player interface.
    levels: Mapping[str, Between] | None
    levels_now: Mapping[str, Between] | None
    supplies: Mapping[str, Between] | None
    players: int | Sequence[Mapping[str, Any]] | None
    latency: Between | None
    misclicks: float | None
    expert: bool | None
    policy: FilePath | None
    features: Mapping[str, str] | None
    counts: Mapping[str, str] | None
    gains: Mapping[str, str] | None
    goal: str | None
    failure: str | None
    quest: str


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"{value!r} has no form in JSON")


def to_json(options: Mapping[str, object]) -> bytes:
    """An option that is None keeps its default."""
    members = []
    for name, value in options.items():
        try:
            if value is not None:
                members.append(f"{json.dumps(name)}: {json.dumps(value, default=_plain, allow_nan=False)}")
        except (TypeError, ValueError) as error:
            raise Error(f"options: {name}: {error}") from None
    return f"{{{', '.join(members)}}}".encode()
