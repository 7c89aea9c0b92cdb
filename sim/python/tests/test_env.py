import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import rc_tools
from support import JAD, TOWN, random_actions, replay

both_tasks = pytest.mark.parametrize("options", [JAD, TOWN], ids=["encounter", "town"])


def play(env, steps=1000, seed=0):
    """What each step gives, up to the episode's end."""
    results = []
    for (action,) in random_actions(env.unwrapped.batch, steps, seed):
        results.append(env.step(action))
        if results[-1][2] or results[-1][3]:
            break
    return results


@pytest.mark.filterwarnings("error", "ignore:.*RcTools-v0 is out of date")
@pytest.mark.parametrize("options", [{}, JAD, TOWN, {"encounter": "zulrah", "terms": True}])
def test_gymnasiums_checker_passes_without_a_warning(options):
    check_env(gymnasium.make("RcTools-v0", **options).unwrapped)


@both_tasks
def test_observations_stay_in_their_space_and_share_no_memory(options):
    env = rc_tools.Env(**options)
    first, info = env.reset(seed=1)
    kept = copy.deepcopy((first, info))
    observations = [result[0] for result in play(env)]
    assert all(observation in env.observation_space for observation in observations)
    assert data_equivalence((first, info), kept, exact=True)
    assert not np.array_equal(observations[0], observations[-1])


def test_death_terminates_and_the_summary_adds_up():
    env = rc_tools.Env(**JAD | {"max_ticks": 1000})
    env.reset(seed=3)
    results = play(env)
    observation, _, terminated, truncated, info = results[-1]
    assert (terminated, truncated) == (True, False)
    assert observation[env.batch.feature_names.index("player.hitpoints")] == 0
    total = pytest.approx(sum(result[1] for result in results))
    assert info["summary"] == {"seed": 3, "reward": total, "ticks": len(results), "wave": 63, "outcome": -1, "kills": 0}
    assert not any("summary" in result[4] for result in results[:-1])


def test_running_out_of_ticks_truncates():
    env = rc_tools.Env(**TOWN)
    env.reset(seed=3)
    results = play(env)
    _, _, terminated, truncated, info = results[-1]
    assert (len(results), terminated, truncated, info["summary"]["outcome"]) == (25, False, True, 0)


def test_a_win_terminates():
    env = rc_tools.Env(encounter="fight_caves", loadout="bow", one_wave=True, heads=["attack"])
    env.reset(seed=1)
    while not any((result := env.step([1]))[2:4]):
        pass
    assert (result[2], result[4]["summary"]["outcome"], result[4]["summary"]["kills"]) == (True, 1, 1)


def test_a_reward_is_the_weighted_sum_of_its_terms():
    env = rc_tools.Env(**JAD, terms=True, rewards={"tick": -0.5, "damage_taken": 2})
    env.reset(seed=3)
    results = play(env)
    taken = [result[4]["terms"][env.batch.term_names.index("damage_taken")] for result in results]
    assert sum(taken) > 0
    assert [result[1] for result in results] == [2 * damage - 0.5 for damage in taken]


def test_a_seed_decides_all_episodes_after_it():
    def episodes(seed):
        env = rc_tools.Env(**JAD)
        env.reset(seed=seed)
        first = play(env)
        env.reset()
        return first, play(env)

    first, second = episodes(5)
    assert data_equivalence((first, second), episodes(5), exact=True)
    assert not data_equivalence(first, second)
    assert not data_equivalence(first, episodes(6)[0])
    assert episodes(2**64 - 1)[0][-1][4]["summary"]["seed"] == 2**64 - 1


def test_environments_differ_unless_they_have_a_seed():
    def first_hash(seed=None):
        env = rc_tools.Env(**JAD)
        env.reset(seed=seed)
        return env.batch.hash(0)

    seeded = rc_tools.Env(**JAD, seed=7)
    seeded.reset()
    assert seeded.batch.hash(0) == first_hash(7)
    assert first_hash() != first_hash()


def test_masks_fit_the_action_spaces_own_sampling():
    env = rc_tools.Env(**JAD)
    _, info = env.reset(seed=1)
    assert np.array_equal(info["action_mask"], env.action_masks())
    masks = env.batch.split_mask(info["action_mask"])
    env.action_space.seed(0)
    attacks = {env.action_space.sample(masks)[env.batch.head_names.index("attack")] for _ in range(50)}
    assert {env.batch.choice_names[1][choice] for choice in attacks} == {"none", "npc0"}


@both_tasks
def test_a_snapshot_goes_on_alike_in_another_environment(options):
    env, other = rc_tools.Env(**options), rc_tools.Env(**options)
    env.reset(seed=1)
    other.reset(seed=2)
    observation, *_, info = play(env, 4)[-1]
    assert data_equivalence(other.restore(env.snapshot()), (observation, info), exact=True)
    assert data_equivalence(play(other, seed=9), play(env, seed=9), exact=True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_duplicate_goes_on_alike_and_alone(duplicate):
    env = gymnasium.make("RcTools-v0", **JAD)
    env.reset(seed=1)
    play(env, 4)
    other = duplicate(env)
    expected = play(env)
    env.close()
    assert data_equivalence(play(other), expected, exact=True)


@both_tasks
def test_a_saved_episode_replays_to_the_same_world(options, tmp_path):
    env = rc_tools.Env(**options)
    env.reset(seed=4)
    ticks = len(play(env))
    ending = env.batch.hash(0)
    env.save_episode(tmp_path / "présent.actions")
    state = replay(tmp_path / "présent.actions")
    assert (state["tick"], int(state["hash"], 16)) == (ticks, ending)

    env.reset()
    env.save_episode(tmp_path / "previous.actions", previous=True)
    assert replay(tmp_path / "previous.actions") == state


def test_gymnasiums_statistics_agree_with_the_summary():
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("RcTools-v0", **JAD))
    env.reset(seed=1)
    info = play(env)[-1][4]
    assert info["episode"]["l"] == info["summary"]["ticks"]
    assert info["episode"]["r"] == pytest.approx(info["summary"]["reward"])
