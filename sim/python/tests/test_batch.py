import ctypes
import gc
import json
import os
import re
import threading
from types import MappingProxyType

import numpy as np
import pytest

import rc_tools
from rc_tools import _library
from support import JAD, ROOT, hashes, python, random_actions


def test_the_declarations_follow_the_header():
    header = re.sub(r"/\*.*?\*/", "", (ROOT / "sim/agents/env/rc_env.h").read_text(), flags=re.DOTALL)
    structs = {name: re.findall(r"(\w+);", body) for name, body in re.findall(r"struct (\w+) \{(.*?)\}", header, re.S)}
    assert structs == {
        "RcEnvShape": [name for name, _ in _library.Shape._fields_],
        "RcEnvEpisode": list(_library.EPISODE.names),
        "RcEnvBuffers": [name for name, _ in _library.Buffers._fields_],
    }
    for name, parameters in re.findall(r"(rc_env_\w+)\((.*?)\);", header, re.DOTALL):
        count = 0 if parameters == "void" else parameters.count(",") + 1
        assert len(getattr(_library.library(), name).argtypes) == count


def test_the_typed_options_follow_the_schema():
    compact, player = (json.loads((ROOT / f"schemas/{name}.schema.json").read_text()) for name in ("env", "player_env"))
    assert {*rc_tools.Options.__annotations__, "worlds", "auto_reset"} == set(player["properties"])
    assert set(compact["properties"]) < set(player["properties"])


def test_calls_release_the_gil():
    assert not _library.library().rc_env_step._flags_ & ctypes._FUNCFLAG_PYTHONAPI


def test_names_and_arrays_agree():
    batch = rc_tools.Batch(3, terms=True, **JAD)
    assert batch.observations.shape == (3, len(batch.feature_names))
    assert batch.terms.shape == (3, len(batch.term_names)) == (3, len(batch.weights))
    assert [mask.shape for mask in batch.split_mask(batch.masks)] == [(3, len(names)) for names in batch.choice_names]
    assert dict(zip(batch.head_names, batch.head_sizes, strict=True)) == {
        "move": 17,
        "attack": 9,
        "prayer": 5,
        "eat": 3,
        "drink": 2,
    }


def test_options_take_paths_numpy_numbers_and_none():
    batch = rc_tools.Batch(
        np.int64(2),
        encounter=ROOT / "sim/content/bosses/fight_caves/encounter.json",
        heads=("attack",),
        rewards=MappingProxyType({"tick": np.float32(0.5)}),
        pack=None,
    )
    batch.reset()
    batch.step([[0], [1]])
    assert batch.rewards.tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda a: a.astype(np.uint8),
        lambda a: a.astype(">i8"),
        lambda a: a.repeat(2, axis=0)[::2],
    ],
)
def test_actions_may_have_any_integer_layout(convert):
    plain, other = rc_tools.Batch(3, **JAD), rc_tools.Batch(3, **JAD)
    plain.reset()
    other.reset()
    for actions in random_actions(plain, 10):
        plain.step(actions)
        other.step(convert(actions))
    assert hashes(other) == hashes(plain)


def test_a_snapshot_may_be_large():
    batch = rc_tools.Batch(2, record=True, set_up=["spawns off"])
    batch.reset()
    for actions in random_actions(batch, 3000):
        batch.step(actions)
    snapshot = batch.snapshot(0)
    batch.restore(1, memoryview(snapshot))
    assert len(snapshot) > 10_000
    assert batch.hash(0) == batch.hash(1)


def test_arrays_outlast_the_batch():
    with rc_tools.Batch(2, **JAD) as batch:
        batch.reset()
        observations, kept = batch.observations, batch.observations.copy()
    del batch
    gc.collect()
    assert kept.any()
    assert np.array_equal(observations, kept)


def test_a_batch_is_freed_once_whether_closed_or_collected(monkeypatch):
    gc.collect()
    freed, free = [], _library.library().rc_env_close
    monkeypatch.setattr(_library.library(), "rc_env_close", lambda pointer: freed.append(free(pointer)))
    closed, dropped = rc_tools.Batch(4, threads=2), rc_tools.Batch(4, threads=2)
    closed.close()
    closed.close()
    assert len(freed) == 1
    del closed, dropped
    assert len(freed) == 2


def test_closing_while_another_thread_steps_stops_it_with_an_error():
    batch = rc_tools.Batch(256, threads=2, **JAD)
    batch.reset()
    stepping, errors = threading.Event(), []

    def step():
        try:
            while True:
                batch.step(np.zeros((256, 5), int))
                stepping.set()
        except rc_tools.Error as error:
            errors.append(str(error))
        finally:
            stepping.set()

    thread = threading.Thread(target=step)
    thread.start()
    stepping.wait()
    batch.close()
    thread.join()
    assert errors == ["the environment is closed"]


def test_a_forked_child_is_told_that_the_threads_are_gone():
    script = """
import os, rc_tools
batch = rc_tools.Batch(2, threads=2)
if os.fork() == 0:
    try:
        batch.reset()
    except rc_tools.Error as error:
        print(error, flush=True)
    batch.close()
    os._exit(0)
os.wait()
"""
    assert "did not survive a fork" in python("-c", script, timeout=300)


def test_a_missing_library_is_named(tmp_path):
    script = "import rc_tools\ntry: rc_tools.Env()\nexcept rc_tools.Error as error: print(error)"
    message = python("-c", script, env=os.environ | {"RC_ENV_LIBRARY": str(tmp_path / "none.so")})
    assert "none.so" in message
    assert "RC_ENV_LIBRARY" in message
