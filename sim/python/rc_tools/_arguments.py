"""Checks what C cannot: the types, shapes and ranges of what is about to become a pointer or a fixed-width integer."""

import ctypes
import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rc_tools._library import Error

Seeds = int | np.integer[Any] | Iterable[int | np.integer[Any] | None] | None

_SEED_COUNT = 2**64
_INT64 = np.dtype(np.int64)


def array(name: str, given: ArrayLike, shape: tuple[int, ...], kinds: str, what: str) -> NDArray[Any]:
    try:
        values = np.asarray(given)
    except ValueError as error:
        raise Error(f"{name}: {error}") from None
    if values.shape != shape or values.dtype.kind not in kinds:
        raise Error(f"{name}: expected {what} in the shape {shape}, but found {values.dtype} in {values.shape}")
    return values


def actions(given: ArrayLike, shape: tuple[int, ...]) -> object:
    """A pointer that keeps its array alive. It copies only what is not yet in the library's layout."""
    # A step leaves the processor's caches cold, so each call into NumPy that this saves is worth microseconds.
    if not (type(given) is np.ndarray and given.dtype is _INT64 and given.shape == shape and given.flags.carray):
        given = np.array(array("actions", given, shape, "iu", "integers"), np.int64, order="C")
    return ctypes.byref(ctypes.c_int64.from_buffer(given.data))


def flags(name: str, given: ArrayLike, worlds: int) -> NDArray[np.bool_]:
    return np.ascontiguousarray(array(name, given, (worlds,), "b", "booleans"))


def whole_number(name: str, given: object, count: int) -> int:
    if isinstance(given, bool) or not isinstance(given, int | np.integer) or not 0 <= int(given) < count:
        raise Error(f"{name}: expected an integer from 0 to {count - 1}, but found {given!r}")
    return int(given)


def path(given: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(given)
    if b"\0" in encoded:
        raise Error(f"path: {given!r} has a null character")
    return encoded


def seed(given: object) -> int:
    return whole_number("seed", given, _SEED_COUNT)


def seeds(given: Seeds, worlds: int) -> tuple[NDArray[np.uint64], NDArray[np.bool_]]:
    """A seed for each world, and whether it was given one."""
    if given is None:
        return np.zeros(worlds, np.uint64), np.zeros(worlds, np.bool_)
    if not isinstance(given, Iterable):
        return np.arange(worlds, dtype=np.uint64) + np.uint64(seed(given)), np.ones(worlds, np.bool_)
    each = list(given)
    if len(each) != worlds:
        raise Error(f"seed: expected one for each of {worlds} worlds, but found {len(each)}")
    values = np.array([0 if one is None else seed(one) for one in each], np.uint64)
    return values, np.array([one is not None for one in each])
