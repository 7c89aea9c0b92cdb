"""Stable-Baselines3 is imported inside the tests, since the light environment collects this file too."""

import json

import numpy as np
import pytest

import rc_tools
from support import JAD, PYTHON, python, random_actions, replay

pytestmark = pytest.mark.long


@pytest.mark.filterwarnings("error::UserWarning")
def test_stable_baselines_checker_passes():
    from stable_baselines3.common.env_checker import check_env

    check_env(rc_tools.Env(**JAD))


def test_the_adapter_equals_stable_baselines_own_vector_of_single_worlds():
    from stable_baselines3.common.monitor import Monitor
    from stable_baselines3.common.vec_env import DummyVecEnv

    from rc_tools.sb3 import VecEnv

    ours, theirs = VecEnv(5, threads=2, **JAD), DummyVecEnv([lambda: Monitor(rc_tools.Env(**JAD))] * 5)
    assert ours.seed(3) == theirs.seed(3)
    np.testing.assert_array_equal(ours.reset(), theirs.reset())
    # They are compared afterwards, so that an array that a later step changes is noticed.
    steps = [(ours.step(actions), theirs.step(actions)) for actions in random_actions(ours.batch, 100)]
    truncations = set()
    for own, other in steps:
        np.testing.assert_equal(own[:3], other[:3])
        for world in np.flatnonzero(own[2]):
            info, expected = own[3][world], other[3][world]
            for key in ("terminal_observation", "TimeLimit.truncated", "summary"):
                np.testing.assert_equal(info[key], expected[key])
            assert info["episode"] == pytest.approx({key: expected["episode"][key] for key in "rl"}, abs=1e-5)
            truncations.add(info["TimeLimit.truncated"])
    assert truncations == {False, True}
    assert ours.has_attr("action_masks")
    np.testing.assert_equal(*(env.env_method("action_masks", indices=[3, 1]) for env in (ours, theirs)))


def test_ppo_beats_jad_far_more_often_than_random_play(tmp_path):
    results = json.loads(python(PYTHON / "examples/train_jad.py", "-o", tmp_path))
    assert results["trained_win_rate"] > results["random_win_rate"] + 0.25
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert "expect won" in (tmp_path / "won.actions").read_text()
    assert replay(tmp_path / "won.actions")["players"][0]["hitpoints"] > 0


def test_the_clone_of_the_fight_caves_policy_wins_from_wave_1(tmp_path):
    arguments = "--steps", 1_500_000, "--episodes", 20, "-o", tmp_path
    assert json.loads(python(PYTHON / "examples/train_fight_cave.py", *arguments))["win_rate"] >= 0.5
    replay(tmp_path / "episode.actions")


def test_a_short_self_play_beats_the_novice(tmp_path):
    arguments = "--steps", 800_000, "--episodes", 20, "-o", tmp_path
    assert json.loads(python(PYTHON / "examples/self_play.py", *arguments))["win_rates"]["novice"] >= 0.5
