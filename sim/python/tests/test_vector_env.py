import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers

import rc_tools
from support import JAD, TOWN, hashes, random_actions, replay

WORLDS = 7


def assert_same_step(ours, theirs):
    for own, other in zip(ours[:-1], theirs[:-1], strict=True):
        np.testing.assert_array_equal(own, other)
    # The library keeps an ended episode's observation, but not its mask.
    for world in theirs[-1]:
        world.get("final_info", {}).pop("action_mask", None)
    np.testing.assert_equal(ours[-1], theirs[-1])


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("threads", [1, 2, 3, 16, 0])
@pytest.mark.parametrize("options", [JAD, TOWN], ids=["encounter", "town"])
def test_it_equals_gymnasiums_own_vector_of_single_worlds(options, threads, mode):
    env = rc_tools.VectorEnv(WORLDS, threads=threads, autoreset_mode=mode, **options)
    singles = SyncVectorEnv([lambda: rc_tools.Env(**options)] * WORLDS, autoreset_mode=mode)
    assert (env.observation_space, env.action_space) == (singles.observation_space, singles.action_space)
    ours, theirs = wrappers.DictInfoToList(env), wrappers.DictInfoToList(singles)
    assert_same_step(ours.reset(seed=11), theirs.reset(seed=11))
    endings = np.zeros(2, int)
    for actions in random_actions(env.batch, 100):
        result = ours.step(actions)
        assert_same_step(result, theirs.step(actions))
        endings += result[2].sum(), result[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
            own, other = (each.reset(options={"reset_mask": ended})[0] for each in (ours, theirs))
            np.testing.assert_array_equal(own, other)
    assert hashes(env.batch) == [single.batch.hash(0) for single in singles.envs]
    assert (endings > 0).tolist() == [options is JAD, True]


def test_the_final_observation_is_the_ended_episodes():
    env = rc_tools.VectorEnv(2, autoreset_mode="SameStep", **TOWN)
    env.reset(seed=0)
    time = env.batch.feature_names.index("player.time")
    results = [env.step(actions) for actions in random_actions(env.batch, 25)]
    assert not any("final_obs" in result[4] for result in results[:-1])
    observations, _, terminated, truncated, info = results[-1]
    assert (terminated.any(), truncated.all(), info["_final_obs"].all()) == (False, True, True)
    assert [final[time] for final in info["final_obs"]] == pytest.approx([1, 1])
    assert observations[:, time].tolist() == [0, 0]
    assert info["final_info"]["summary"]["seed"].tolist() == [0, 1]


def test_the_library_writes_the_arrays_that_are_given_out():
    env = rc_tools.VectorEnv(WORLDS, copy=False, terms=True, **JAD)
    batch = env.batch
    assert env.reset(seed=0)[0] is batch.observations
    *arrays, info = env.step(env.action_space.sample())
    given = [*arrays, info["action_mask"], env.action_masks(), info["terms"]]
    own = [batch.observations, batch.rewards, batch.terminated, batch.truncated, batch.masks, batch.masks, batch.terms]
    assert list(map(id, given)) == list(map(id, own))


def test_copies_outlast_later_steps():
    env = rc_tools.VectorEnv(WORLDS, terms=True, **JAD)
    given = [env.reset(seed=0), env.action_masks()]
    kept = copy.deepcopy(given)
    for actions in random_actions(env.batch, 70):
        given.append(env.step(actions))
        kept.append(copy.deepcopy(given[-1]))
    assert data_equivalence(given, kept, exact=True)


def test_seeds_are_one_for_all_or_one_for_each():
    def begun(*seeds):
        env = rc_tools.VectorEnv(3, seed=100, **JAD)
        for seed in seeds:
            env.reset(seed=seed)
        return hashes(env.batch)

    assert len(set(begun(5))) == 3
    assert begun(5) == begun([5, 6, 7]) == begun(np.arange(5, 8)) == begun(np.int32(5)) == begun([7, 6, 5])[::-1]
    assert begun(None) == begun(100)
    assert begun([1, None, 2]) == begun([1, 101, 2])
    assert begun(5, [1, None, 2]) == [begun(1)[0], begun(5, None)[1], begun(2)[0]]


def test_a_reset_mask_leaves_the_other_worlds_alone():
    env = rc_tools.VectorEnv(3, **JAD)
    env.reset(seed=0)
    fresh = hashes(env.batch)
    env.step(np.zeros((3, 5), int))
    stepped = hashes(env.batch)
    env.reset(seed=0, options={"reset_mask": np.array([False, True, False])})
    assert hashes(env.batch) == [stepped[0], fresh[1], stepped[2]]


def test_copied_and_restored_worlds_go_on_like_their_source():
    env = rc_tools.VectorEnv(3, **JAD)
    env.reset(seed=0)
    for actions in random_actions(env.batch, 4):
        env.step(actions)
    env.copy_world(0, 1)
    observations, _ = env.restore(2, env.snapshot(0))
    for actions in random_actions(env.batch, 70, seed=1):
        assert (observations == observations[0]).all()
        observations = env.step(actions[[0, 0, 0]])[0]
    assert len(set(hashes(env.batch))) == 1


def test_a_restored_world_no_longer_waits_for_its_reset():
    env = rc_tools.VectorEnv(3, max_ticks=4)
    env.reset(seed=0)
    start = env.snapshot(0)
    idle = np.zeros((3, 5), int)
    for _ in range(4):
        env.step(idle)
    env.restore(0, start)
    env.copy_world(0, 1)
    times = env.step(idle)[0][:, env.batch.feature_names.index("player.time")]
    assert times.tolist() == [0.25, 0.25, 0]


def test_an_episode_is_saved_after_its_automatic_reset(tmp_path):
    env = rc_tools.VectorEnv(2, autoreset_mode="SameStep", record=True, **TOWN)
    env.reset(seed=0)
    for actions in random_actions(env.batch, 25):
        env.step(actions)
    env.save_episode(1, tmp_path / "ended.actions", previous=True)
    assert replay(tmp_path / "ended.actions")["tick"] == 25


@pytest.mark.filterwarnings("error", "ignore:.*RcTools-v0 is out of date")
def test_make_vec_gives_the_batched_environment():
    env = gymnasium.make_vec("RcTools-v0", 4, max_episode_steps=2, **JAD)
    assert isinstance(env, rc_tools.VectorEnv)
    assert env.reset()[0] in env.observation_space
    assert [env.step(env.action_space.sample())[3].tolist() for _ in range(2)] == [[False] * 4, [True] * 4]


def test_gymnasiums_episode_statistics_count_rightly():
    env = wrappers.RecordEpisodeStatistics(rc_tools.VectorEnv(2, max_ticks=3, rewards={"tick": 1}))
    env.reset(seed=0)
    infos = [env.step(env.action_space.sample())[4] for _ in range(11)]
    ended = [info["episode"] for info in infos if "episode" in info]
    assert [(episode["l"].tolist(), episode["r"].tolist()) for episode in ended] == [([3, 3], [3, 3])] * 3


def test_gymnasiums_observation_wrappers_take_the_defaults():
    plain = rc_tools.VectorEnv(2, max_ticks=1)
    env = wrappers.ReshapeObservation(plain, (1, len(plain.batch.feature_names)))
    env.reset(seed=0)
    observations, *_, info = env.step(env.action_space.sample())
    assert observations in env.observation_space
    assert info["summary"]["ticks"].tolist() == [1, 1]
