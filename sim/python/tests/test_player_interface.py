"""The player interface, as Gymnasium, PettingZoo and a researcher use it."""

import copy
import importlib.util
import itertools
import json
import re
import sys
import types
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import rc_tools
from support import ROOT, replay

JAD = {"interface": "player", "encounter": "fight_caves", "wave": 63, "max_ticks": 400}
STAGE = 'stage("A Light for the Ferry")'
TOWN = {"interface": "player", "set_up": ["start 120 124 0", 'give "Bronze axe"'], "max_ticks": 400}


def feature(batch, name, row=0):
    return batch.observations[row, batch.feature_names.index(name)]


def play_out(batch, choose):
    while not (batch.terminated | batch.truncated).all():
        batch.step(choose())


def allowed_at_random(batch, random):
    """A few heads at a time, as a player would."""
    choices = np.stack([(random.random(mask.shape) * mask).argmax(1) for mask in batch.split_mask(batch.masks)], 1)
    return choices * (random.random(choices.shape) < 0.1)


@pytest.mark.parametrize("options", [JAD, TOWN, rc_tools.duel.options("middle")])
def test_gymnasiums_checker_passes(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("RcTools-v1", render_mode="rgb_array", **options).unwrapped)


def test_version_1_is_the_player_interface_and_version_0_the_compact_one():
    assert len(gymnasium.make("RcTools-v0", encounter="zulrah").action_space.nvec) == 5
    assert "wear.weapon" in gymnasium.make("RcTools-v1", encounter="zulrah").unwrapped.batch.head_names
    assert gymnasium.make_vec("RcTools-v1", 3, encounter="zulrah").batch.kinds["npcs"][0].startswith("Zulrah")


def test_the_options_of_a_reset_hold_for_that_episode():
    env = rc_tools.Env(**JAD)
    env.reset(options={"wave": 7, "loadout": "bow", "levels": {"prayer": 50}, "supplies": {"Shark": 16}})
    assert feature(env.batch, "player.wave") == pytest.approx(7 / 63)
    assert feature(env.batch, "wears.Twisted bow") == 1
    assert feature(env.batch, "player.prayer") == pytest.approx(0.5)
    env.reset()
    assert feature(env.batch, "player.wave") == 1
    with pytest.raises(rc_tools.Error, match=r'"wav".*"wave"'):
        env.reset(options={"wav": 3})
    with pytest.raises(rc_tools.Error, match="from 1 to 63"):
        env.reset(options={"wave": 64})


def test_a_vectors_curriculum_outlasts_automatic_resets_and_copies():
    envs = rc_tools.VectorEnv(4, autoreset_mode="SameStep", **{**JAD, "max_ticks": 3})
    envs.reset(seed=1)
    envs.reset(options={"wave": [2, 5], "reset_mask": np.array([True, True, False, False])})
    envs = copy.deepcopy(envs)
    waves = []
    for _ in range(60):
        envs.step(np.zeros(envs.action_space.shape, np.int64))
        waves.append([round(feature(envs.batch, "player.wave", row) * 63) for row in range(4)])
    assert set(np.array(waves)[:, :2].flat) == {2, 3, 4, 5}
    assert set(np.array(waves)[:, 2:].flat) == {63}


def test_an_experts_episode_is_saved_and_read_back_as_the_same_observations_and_choices(tmp_path):
    options = {**JAD, "loadout": ["bow", "ranged"], "levels_now": {"hitpoints": [60, 90]}}
    with rc_tools.Batch(expert=True, record=True, auto_reset=False, **options) as batch:
        batch.reset(3)
        seen = []
        play_out(batch, lambda: seen.append((batch.observations[0].copy(), batch.advice())) or seen[-1][1])
        batch.save_episode(0, tmp_path / "jad.actions")
        assert batch.episodes["outcome"] == 1
    replay(tmp_path / "jad.actions")
    shown = rc_tools.demonstration(tmp_path / "jad.actions", **options)
    assert (shown.unexpressed, shown.outcomes) == (0, [1])
    assert np.array_equal(shown.observations, [observation for observation, _ in seen])
    assert np.array_equal(shown.choices, [choices[0] for _, choices in seen])


def test_the_choices_of_a_day_in_town_do_what_its_lines_do(tmp_path):
    path = tmp_path / "work.actions"
    path.write_text('start 120 124 0\ngive "Bronze axe"\nseed 4\n@0 gather Logs\n@150 walk 121 127\n@170 stop\n')
    options = {**TOWN, "features": {"logs": 'count("Logs")'}}
    shown = rc_tools.demonstration(path, **options)
    assert shown.unexpressed == 0
    with rc_tools.Batch(auto_reset=False, **options) as batch:
        batch.reset(4)
        for choices in shown.choices:
            batch.step(choices[None])
        assert feature(batch, "formula.logs") == shown.observations[-1, -1] > 0


def test_finishing_a_quest_is_a_task_and_its_demonstration_uses_the_screens():
    options = {"interface": "player", "goal": 'finished("A Light for the Ferry")'}
    shown = rc_tools.demonstration(ROOT / "fixtures/demo/day.actions", **options)
    assert (shown.outcomes, shown.rewards[-1]) == ([1], 1)
    with rc_tools.Batch(**options) as batch:
        used = {name for name, column in zip(batch.head_names, shown.choices.T, strict=True) if column.any()}
    assert {"move", "target", "option", "use", "click", "screen"} <= used


def test_a_quest_is_a_ready_task():
    with rc_tools.Batch(interface="player", quest="A Light for the Ferry", terms=True) as ready:
        ready.reset(0)
        by_hand = {"set_up": ["start 110 143 0"], "goal": 'finished("A Light for the Ferry")'}
        with rc_tools.Batch(interface="player", terms=True, **by_hand) as written:
            written.reset(0)
            assert (ready.observations == written.observations).all()
    shown = rc_tools.demonstration(
        ROOT / "fixtures/demo/day.actions", interface="player", quest="A Light for the Ferry"
    )
    assert shown.outcomes == [1]


def test_a_player_trades_banks_and_talks_through_the_heads():
    batch = rc_tools.Batch(terms=True, **{**TOWN, "max_ticks": 9999}, supplies={"Coins": 60, "Tinderbox": 0})
    batch.reset(0)

    def step(**choices):
        action = np.zeros((1, len(batch.head_names)), np.int64)
        for head, choice in choices.items():
            action[0, batch.head_names.index(head)] = batch.choice_names[batch.head_names.index(head)].index(choice)
        batch.step(action)
        assert batch.terms[0, batch.term_names.index("invalid")] == 0, choices

    def row_of(sort, field, kinds, name):
        names = ["", *batch.kinds[kinds]]
        shown = (feature(batch, f"{sort}{row}.{field}") * (len(names) - 1) for row in itertools.count())
        return f"{sort}{next(row for row, kind in enumerate(shown) if names[round(kind)] == name)}"

    def visit(npc, **choices):
        step(target=row_of("npc", "kind", "npcs", npc), **choices)
        while feature(batch, "player.working"):
            step()

    visit("Shopkeeper", option="2")
    step(screen=row_of("entry", "item", "items", "Tinderbox"), amount="5")
    bought = feature(batch, "carries.Tinderbox")
    step(click=row_of("slot", "item", "items", "Tinderbox"))
    assert bought > feature(batch, "carries.Tinderbox") > 0

    batch = rc_tools.Batch(terms=True, **{**TOWN, "set_up": ["start 102 110 0"]}, supplies={"Tinderbox": 3})
    batch.reset(0)
    visit("Banker", option="2")
    step(click="slot0", amount="all")
    assert feature(batch, "carries.Tinderbox") == 0
    step(screen="entry0")
    assert feature(batch, "carries.Tinderbox") == pytest.approx(1 / 17)

    batch = rc_tools.Batch(terms=True, **{**TOWN, "set_up": ["start 111 140 0"]}, features={"stage": STAGE})
    batch.reset(0)
    visit("Innkeeper")
    while not feature(batch, "entry0.present"):
        step(screen="continue")
    step(screen="entry0")
    assert feature(batch, "formula.stage") == 1


def test_a_file_of_another_encounter_is_refused():
    with pytest.raises(rc_tools.Error, match=r'tour\.actions: is of the encounter "", not of "fight_caves"'):
        rc_tools.demonstration(ROOT / "fixtures/demo/tour.actions", **JAD)


def test_a_picture_shows_the_player_in_white_and_changes_with_the_world():
    env = gymnasium.make("RcTools-v1", render_mode="rgb_array", encounter="vorkath")
    env.reset(seed=0)
    first = env.render()
    assert (first.shape, first.dtype) == ((384, 384, 3), np.uint8)
    choices = np.zeros(env.action_space.shape, np.int64)
    choices[0] = env.unwrapped.batch.choice_names[0].index("2 0")
    env.step(choices)
    before, after = ((one == 0xF4).all(2).nonzero()[1].mean() for one in (first, env.render()))
    assert after > before + 10


@pytest.mark.long
def test_gymnasium_records_a_video(tmp_path):
    env = gymnasium.make("RcTools-v1", render_mode="rgb_array", **{**JAD, "max_ticks": 10})
    env = gymnasium.wrappers.RecordVideo(env, str(tmp_path / "videos"), episode_trigger=lambda _: True)
    env.reset(seed=0)
    for _ in range(10):
        env.step(env.action_space.sample())
    env.close()
    assert next((tmp_path / "videos").glob("*.mp4")).stat().st_size > 1000


def share_won(stronger, weaker):
    wins = []
    for seat in 0, 1:
        options = rc_tools.duel.options(weaker, seat=seat)
        options["players"][seat]["without"] = rc_tools.duel.OPPONENTS[stronger]
        with rc_tools.Batch(30, expert=True, auto_reset=False, **options) as batch:
            batch.reset(0)
            play_out(batch, batch.advice)
            wins.append(batch.episodes["outcome"] == 1)
    return np.mean(wins)


def test_each_scripted_duellist_beats_the_one_before():
    for weaker, stronger in itertools.pairwise(rc_tools.duel.OPPONENTS):
        assert share_won(stronger, weaker) > 0.55, stronger


def test_several_agents_need_the_parallel_environment():
    with pytest.raises(rc_tools.Error, match="ParallelEnv"):
        rc_tools.Env(**rc_tools.duel.options())
    with pytest.raises(rc_tools.Error, match="novice, casual, middle"):
        rc_tools.duel.options("medium")


@pytest.fixture
def parallel(monkeypatch):
    """conda-forge has no PettingZoo. Our class takes only its base from there."""
    if importlib.util.find_spec("pettingzoo") is None:
        monkeypatch.setitem(sys.modules, "pettingzoo", types.SimpleNamespace(ParallelEnv=object))
    yield importlib.import_module("rc_tools.parallel")
    del sys.modules["rc_tools.parallel"]


def test_a_duel_has_a_winner_and_a_loser_and_can_be_replayed(parallel, tmp_path):
    env = parallel.ParallelEnv(expert=True, terms=True, **rc_tools.duel.options())
    _, infos = env.reset(seed=2, options={"loadout": "budget"})
    assert env.action_space("player_1").sample(infos["player_1"]["action_mask"]) in env.action_space("player_1")
    progress = dict.fromkeys(env.agents, 0.0)
    while env.agents:
        _, rewards, terminated, _, infos = env.step(env.advice())
        for agent in progress:
            progress[agent] += infos[agent]["terms"][env.batch.term_names.index("progress")]
    assert terminated == {"player_0": True, "player_1": True}
    loser, winner = sorted(infos, key=lambda agent: infos[agent]["summary"]["outcome"])
    assert (infos[loser]["summary"]["outcome"], infos[winner]["summary"]["outcome"]) == (-1, 1)
    assert rewards[winner] > 0 > rewards[loser]
    assert progress[winner] == pytest.approx(1, abs=1e-4)
    env.save_episode(tmp_path / "duel.actions")
    replay(tmp_path / "duel.actions")


@pytest.mark.parametrize("options", [rc_tools.duel.options(), {"encounter": "general_graardor", "players": 3}])
def test_pettingzoos_checkers_pass(options):
    checkers = pytest.importorskip("pettingzoo.test")
    from rc_tools.parallel import ParallelEnv

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        checkers.parallel_api_test(ParallelEnv(**options), num_cycles=300)
        checkers.parallel_seed_test(lambda: ParallelEnv(**options))


@pytest.mark.parametrize("options", [{**JAD, "players": 2, "latency": [0, 2], "misclicks": 0.1}, TOWN])
def test_random_play_stays_within_the_bounds_and_replays(options, tmp_path):
    random = np.random.default_rng(0)
    with rc_tools.Batch(4, record=True, auto_reset=False, **options) as batch:
        batch.reset(0)
        for _ in range(150):
            batch.step(allowed_at_random(batch, random))
            assert ((batch.low <= batch.observations) & (batch.observations <= batch.high)).all()
        for world in range(4):
            batch.save_episode(world, tmp_path / "random.actions")
            replay(tmp_path / "random.actions")


def test_the_manuals_options_open_and_it_names_every_head_and_feature():
    manual = (ROOT / "docs/environment.md").read_text()
    examples = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", manual, re.DOTALL)]
    assert len(examples) >= 4
    for options in examples:
        with rc_tools.Batch(**{**options, "worlds": 1, "observation": {"privileged": True}}) as batch:
            batch.reset()
        assert not {head for head in batch.head_names if not head.startswith("wear.") and f"`{head}`" not in manual}
        of_rows = (name for name in batch.feature_names if re.match(r"(player|privileged|[a-z]+\d+)\.", name))
        fields = {re.sub(r"\.(melee|ranged|magic)$", "", name).rpartition(".")[2] for name in of_rows}
        assert not {field for field in fields if f"`{field}`" not in manual}
