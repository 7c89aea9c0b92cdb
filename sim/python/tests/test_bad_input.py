import numpy as np
import pytest

import rc_tools
from support import JAD, hashes

IDLE = np.zeros((2, 5), int)


@pytest.mark.parametrize("make", [rc_tools.Env, rc_tools.VectorEnv])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encountr": "zulrah"}, "encounter"),
        ({"encounter": "zulra"}, "zulrah"),
        ({"encounter": "fight_caves", "wave": 64}, "63"),
        ({"encounter": "fight_caves", "loadout": "bwo"}, "bwo"),
        ({"max_ticks": "many"}, "max_ticks"),
        ({"rewards": {"win": float("nan")}}, "rewards"),
        ({"rewards": {"wins": 1}}, "wins"),
        ({"heads": {"move"}}, "heads: .* no form in JSON"),
        ({"pack": "missing.rcpack"}, "missing.rcpack"),
        ({"seed": -1}, "seed"),
        ({"worlds": 2}, "num_envs"),
        ({"auto_reset": False}, "autoreset_mode"),
        ({"render_mode": "human"}, "rc-view"),
    ],
)
def test_a_bad_option_is_named(make, options, message):
    with pytest.raises(rc_tools.Error, match=message):
        make(**options)


@pytest.mark.parametrize(
    ("options", "message"), [({"num_envs": 0}, "worlds"), ({"autoreset_mode": "later"}, "SameStep")]
)
def test_a_bad_vector_option_is_named(options, message):
    with pytest.raises(rc_tools.Error, match=message):
        rc_tools.VectorEnv(**options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda env: env.step(IDLE[:1]), r"shape \(2, 5\), but found int64 in \(1, 5\)"),
        (lambda env: env.step(IDLE.T), r"in \(5, 2\)"),
        (lambda env: env.step(IDLE + 0.5), "expected integers.*float64"),
        (lambda env: env.step(None), "expected integers"),
        (lambda env: env.step([[0] * 5, [0]]), "actions"),
        (lambda env: env.step([[0] * 5, [0, 0, 5, 0, 0]]), 'world 1: the head "prayer" has the choices 0 to 4, not 5'),
        (lambda env: env.step(IDLE - 1), "not -1"),
        (lambda env: env.reset(seed=-1), "seed"),
        (lambda env: env.reset(seed=2**64), "seed"),
        (lambda env: env.reset(seed=1.5), "seed"),
        (lambda env: env.reset(seed=[None, "2"]), "seed"),
        (lambda env: env.reset(seed=np.zeros((2, 2), int)), "seed"),
        (lambda env: env.reset(seed=[1]), "each of 2 worlds, but found 1"),
        (lambda env: env.reset(options={"reset_mask": [0, 1]}), "reset_mask: expected booleans"),
        (lambda env: env.reset(options={"reset_mask": [True]}), "reset_mask"),
        (lambda env: env.reset(options={"wave": 3}), '"wave".* needs "interface"'),
        (lambda env: env.snapshot(2), "world: expected an integer from 0 to 1"),
        (lambda env: env.snapshot(2**64), "world"),
        (lambda env: env.copy_world(0, -1), "world"),
        (lambda env: env.restore(0, b""), "not the snapshot"),
        (lambda env: env.restore(0, 5), "expected bytes"),
        (lambda env: env.restore(0, env.snapshot(1)[:-1]), "damaged"),
        (lambda env: env.save_episode(0, "never.actions"), "record"),
        (lambda env: env.save_episode(0, "never\0.actions"), "null character"),
    ],
)
def test_a_refused_call_changes_no_world(call, message):
    env = rc_tools.VectorEnv(2, **JAD)
    env.reset(seed=0)
    env.step(IDLE)
    before = hashes(env.batch)
    with pytest.raises(rc_tools.Error, match=message):
        call(env)
    assert hashes(env.batch) == before


def test_a_single_action_has_a_choice_for_each_head():
    env = rc_tools.Env(**JAD)
    env.reset()
    with pytest.raises(rc_tools.Error, match=r"action: expected integers in the shape \(5,\)"):
        env.step(3)


def test_a_snapshot_of_another_task_is_refused():
    town, jad = rc_tools.Env(), rc_tools.Env(**JAD)
    town.reset()
    jad.reset()
    with pytest.raises(rc_tools.Error, match="fight_caves"):
        town.restore(jad.snapshot())


def test_a_reset_comes_first_and_nothing_after_closing():
    env = rc_tools.VectorEnv(2)
    with pytest.raises(rc_tools.Error, match="reset first"):
        env.step(IDLE)
    with pytest.raises(rc_tools.Error, match="reset first"):
        env.reset(options={"reset_mask": [True, False]})
    env.close()
    with pytest.raises(rc_tools.Error, match="closed"):
        env.reset()
