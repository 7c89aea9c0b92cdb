"""The C interface on NumPy arrays."""

import ctypes
import json
from collections.abc import Mapping
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rc_tools import _arguments
from rc_tools._handle import Handle
from rc_tools._library import EPISODE, EPISODE_FIELDS, Buffers, Error, library
from rc_tools.options import FilePath, Options, to_json


class Batch:
    """Worlds that are stepped together. Every call writes into the same arrays, which have a row for each agent:
    those of the first world, then those of the next. Unless `players` is given, a world has one.

    `final_observations` and `episodes` change only for a world whose episode ends. `terms`, the unweighted parts of
    the rewards, has no columns unless it is asked for. The arrays stay valid after `close`.
    """

    def __init__(
        self, worlds: int = 1, *, auto_reset: bool = True, terms: bool = False, **options: Unpack[Options]
    ) -> None:
        self._arguments = {"worlds": worlds, "auto_reset": auto_reset, "terms": terms, **options}
        self._library = library()
        self._handle = Handle(
            to_json({**options, "worlds": worlds, "auto_reset": auto_reset}),
            has_threads=options.get("threads") not in (None, 1),
        )
        self._has_begun = False
        self._snapshot_room = 4096
        self._starts: dict[int, bytes] = {}

        described = json.loads(self._handle.call(self._library.rc_env_describe))
        self.feature_names: list[str] = [feature["name"] for feature in described["features"]]
        self.low = np.array([feature["low"] for feature in described["features"]], np.float32)
        self.high = np.array([feature["high"] for feature in described["features"]], np.float32)
        self.head_names: list[str] = [head["name"] for head in described["heads"]]
        self.choice_names: list[list[str]] = [head["choices"] for head in described["heads"]]
        self.term_names: list[str] = described["terms"]
        self.weights = np.array(described["weights"], np.float32)
        self.world_bytes: int = described["world_bytes"]
        self.kinds: dict[str, list[str]] = described.get("kinds", {})
        self.agents: list[int] = described.get("agents", [0])
        self.unexpressed = 0

        shape = self._handle.call(self._library.rc_env_shape).contents
        self.worlds: int = shape.worlds
        self.head_sizes = np.array(shape.head_sizes[: shape.heads], np.int64)
        self.rows: int = shape.worlds * shape.agents
        self.observations = np.zeros((self.rows, shape.features), np.float32)
        self.masks = np.zeros((self.rows, shape.choices), np.bool_)
        self.rewards = np.zeros(self.rows, np.float32)
        self.terminated = np.zeros(self.rows, np.bool_)
        self.truncated = np.zeros(self.rows, np.bool_)
        self.terms = np.zeros((self.rows, shape.terms if terms else 0), np.float32)
        self.final_observations = np.zeros((self.rows, shape.features), np.float32)
        self.episodes: NDArray[np.void] = np.zeros(self.rows, EPISODE)
        self.episode_columns: dict[str, NDArray[Any]] = {name: self.episodes[name] for name in EPISODE_FIELDS}

        self._worlds = shape.worlds
        self._rows_by_heads = (self.rows, shape.heads)
        # These keep the memory alive, even if a caller assigns to one of the attributes.
        self._arrays: dict[str, NDArray[Any]] = {field[0]: getattr(self, field[0]) for field in Buffers._fields_[1:]}
        addresses = {name: array.ctypes.data for name, array in self._arrays.items() if array.size > 0}
        self._buffers = ctypes.pointer(Buffers(size=ctypes.sizeof(Buffers), **addresses))

    def reset(self, seed: _arguments.Seeds = None, which: ArrayLike | None = None) -> None:
        """Begins new episodes in all worlds, or in those for which `which` is true.

        One seed gives world i the seed plus i. A world without a seed takes the next of its own.
        """
        worlds = self._worlds
        chosen = np.ones(worlds, np.bool_) if which is None else _arguments.flags("which", which, worlds)
        seeds, is_given = _arguments.seeds(seed, worlds)
        seeded = chosen & is_given
        if not self._has_begun and not chosen.all():
            raise Error("all worlds have to be reset first")
        # The library takes seeds for all of the chosen worlds or for none, so a mixture takes two calls.
        if not np.array_equal(seeded, chosen):
            self._handle.call(self._library.rc_env_reset, chosen.ctypes.data, None, self._buffers)
        if seeded.any():
            self._handle.call(self._library.rc_env_reset, seeded.ctypes.data, seeds.ctypes.data, self._buffers)
        self._has_begun = True

    def set_start(self, options: Mapping[str, Any] | None, which: ArrayLike | None = None) -> None:
        """Says how the next episodes begin: with any of `wave`, `loadout`, `levels`, `levels_now` and `supplies`.

        Those that are not given go back to the batch's own. It needs the player interface.
        """
        chosen = np.ones(self._worlds, np.bool_) if which is None else _arguments.flags("which", which, self._worlds)
        if options or self._starts:
            self._set_start(to_json(options or {}), chosen)

    def step(self, actions: ArrayLike) -> None:
        """One tick of every world, with a choice for each row and head. A plain int64 array is read in place."""
        choices = _arguments.actions(actions, self._rows_by_heads)
        self._handle.call(self._library.rc_env_step, choices, self._buffers)

    def advice(self) -> NDArray[np.int64]:
        """The expert's choices for the next step. `unexpressed` counts its actions that they have left out so far."""
        choices = np.empty(self._rows_by_heads, np.int64)
        self.unexpressed += self._handle.call(self._library.rc_env_advise, choices.ctypes.data)
        return choices

    def follow(self, world: int, path: FilePath) -> None:
        """Begins an episode that an action file plays. Steps ignore its choices, and `advice` is the file's."""
        self._handle.call(self._library.rc_env_follow, self._world(world), _arguments.path(path), self._buffers)

    def draw(self, world: int, side: int = 384) -> NDArray[np.uint8]:
        """The world from above, as a square of RGB pixels."""
        pixels = np.empty((_arguments.whole_number("side", side, 4097), side, 3), np.uint8)
        self._handle.call(self._library.rc_env_draw, self._world(world), len(pixels), pixels.ctypes.data)
        return pixels

    def split_mask(self, mask: NDArray[np.bool_]) -> tuple[NDArray[np.int8], ...]:
        """A view for each head. Those of one world's mask are what `MultiDiscrete.sample` takes."""
        return tuple(np.split(mask.view(np.int8), np.cumsum(self.head_sizes)[:-1], axis=-1))

    def snapshot(self, world: int) -> bytes:
        index = self._world(world)
        while True:
            room = ctypes.create_string_buffer(self._snapshot_room)
            size: int = self._handle.call(self._library.rc_env_snapshot, index, room, len(room))
            if size <= len(room):
                return ctypes.string_at(room, size)
            self._snapshot_room = 2 * size

    def restore(self, world: int, snapshot: bytes | bytearray | memoryview) -> None:
        if not isinstance(snapshot, bytes | bytearray | memoryview):
            raise Error(f"snapshot: expected bytes, but found {type(snapshot).__name__}")
        data = bytes(snapshot)
        self._handle.call(self._library.rc_env_restore, self._world(world), data, len(data), self._buffers)

    def copy_world(self, source: int, target: int) -> None:
        """Far quicker than a snapshot that is restored."""
        self._handle.call(self._library.rc_env_copy, self._world(source), self._world(target), self._buffers)

    def hash(self, world: int) -> int:
        """What `expect hash` checks in an action file."""
        value = ctypes.c_uint64()
        self._handle.call(self._library.rc_env_hash, self._world(world), ctypes.byref(value))
        return value.value

    def save_episode(self, world: int, path: FilePath, *, previous: bool = False) -> None:
        """Writes the world's present episode, or the one before it, as an action file. It needs `record=True`."""
        self._handle.call(self._library.rc_env_save_episode, self._world(world), bool(previous), _arguments.path(path))

    def close(self) -> None:
        """Frees the worlds and threads, as garbage collection does too. Closing twice does no harm."""
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Pickles and copies are of the options and snapshots, never of the pointers.

    def __getstate__(self) -> tuple[Any, ...]:
        snapshots = [self.snapshot(world) for world in range(self.worlds)] if self._has_begun else []
        return self._arguments, snapshots, self._arrays, *self._starts.items()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        arguments, snapshots, arrays, *starts = state
        Batch.__init__(self, **arguments)
        for options in {options for _, options in starts}:
            self._set_start(options, np.isin(range(self.worlds), [world for world, own in starts if own == options]))
        if snapshots:
            self.reset()
        for world, snapshot in enumerate(snapshots):
            self.restore(world, snapshot)
        for name, array in arrays.items():
            self._arrays[name][:] = array

    def _set_start(self, options: bytes, chosen: NDArray[np.bool_]) -> None:
        self._handle.call(self._library.rc_env_set_start, chosen.ctypes.data, options)
        self._starts.update(dict.fromkeys(np.flatnonzero(chosen).tolist(), options))
        self._starts = {world: own for world, own in self._starts.items() if own != b"{}"}

    def _world(self, world: int) -> int:
        return _arguments.whole_number("world", world, self.worlds)
