"""Each function gives our values of the measure of its name."""

import itertools
from collections import Counter

import runs
from runs import gaps, lives_of, offset, usual

WARBAND = "Fremennik"
TOUGH = ("--set-up", "level hitpoints 255")


def wave(number, *more, seeds=6):
    return runs.play("colosseum", seeds, "--wave", number, "--one-wave", *more)


def fights(m):
    return wave(m["wave"], seeds=12) if "wave" in m else [run for number in (2, 4, 6, 7, 11) for run in wave(number)]


def alone(name):
    """One NPC, which has come just now, against a player who does nothing."""
    lines = ["capacity npcs 1", "variable newcomers 1", "level hitpoints 255", "level defence 255"]
    lines.append(f'spawn "{name}" 1821 3108')
    idle = ["attack", "cover", "dodge"]
    return wave(1, "--ticks", 60, *flags("--set-up", lines), *flags("--without", idle), seeds=3)


def flags(flag, values):
    return [word for value in values for word in (flag, value)]


def long_waves(m):
    return wave(m.get("wave", 6), "--ticks", 68, "--without", "attack", *TOUGH, seeds=4)


def lives(m):
    return lives_of(wave(12) if m["npc"] == "Sol Heredit" else fights(m), m["npc"])


def hitpoints(m):
    return runs.full_hitpoints(lives(m))


def death_to_despawn(m):
    return runs.corpse_ticks(lives(m))


def damage_to_kill(m):
    waves = [run for number in (7, 8, 9, 10, 11) for run in wave(number)]
    return [life.damage() for life in lives_of(waves, m["npc"]) if life.first("died")]


def members(run, born):
    return tuple(sorted(life.name for life in run.lives if life.born == born and WARBAND not in life.name))


def wave_members(m):
    return [members(run, -1) for run in long_waves(m)]


def reinforcements(m):
    return [members(run, 65) for run in long_waves(m)]


def warband_members(m):
    return [tuple(sorted(life.name for life in run.named(WARBAND))) for run in everywhere()]


def reinforcement_tick(m):
    return [life.born + 1 for life in lives_of(fights(m), "Jaguar")]


def reinforcement_tile(m):
    waves = [run for number in (4, 5, 6, 7, 10, 11) for run in long_waves({"wave": number})]
    return [life.tile for life in lives_of(waves, m["npc"]) if life.born > 0]


def starters(run):
    return [life for life in run.lives if life.born == -1 and WARBAND not in life.name]


def everywhere():
    """Openings with the player on various tiles."""
    starts = ["start 1824 3114", "start 1815 3108", "start 1822 3105", "start 1813 3112", "start 1818 3116"]
    return [run for start in starts for run in runs.opened("colosseum wave 6", start)]


def spawn_tiles(m):
    return [life.tile for run in everywhere() for life in starters(run)]


def shared_spawn_tiles(m):
    return [len(starters(run)) - len({life.tile for life in starters(run)}) for run in everywhere()]


def spawn_distance(m):
    return [runs.distance(life.tile, run.stood(-1)) for run in everywhere() for life in starters(run)]


def centre(run):
    return offset(run.named("Fremennik warband archer")[0].tile, (-1, 0))


def warband_spawn_offset(m):
    if m["npc"] == "fourth member":
        return [offset(run.named(WARBAND)[3].tile, centre(run)) for run in wave(1, "--set-up", "variable quartet 1")]
    return [offset(run.named(m["npc"])[0].tile, centre(run)) for run in everywhere()]


def warband_centre_x(m):
    return [centre(run)[0] for run in everywhere()]


def warband_centre_y(m):
    return [centre(run)[1] for run in everywhere()]


def first_step(m):
    chosen = [life for run in everywhere() for life in (run.named(WARBAND) if m["npc"] == "warband" else starters(run))]
    return usual(life.moves()[0] + 1 for life in chosen if life.moves())


def tiles_per_tick(m):
    chosen = lives(m | {"npc": WARBAND} if m["npc"] == "warband" else m)
    return [length for life in chosen for length in life.steps().values() if length]


def resting_offset(m):
    return [offset(run.named(m["npc"])[0].tiles[30], run.stood(30)) for run in alone(m["npc"])]


def attacks(m):
    return [life.all("attacked") for life in lives_of(alone(m["npc"]), m["npc"])]


def first_attack(m):
    return [made[0]["t"] + 1 for made in attacks(m)]


def attack_interval(m):
    return [gap for made in attacks(m) for gap in gaps([one["t"] for one in made if "orb" not in one["attack"]])]


def toss_is_attack_number(m):
    return [[one["attack"] for one in made].index("toss") + 1 for made in attacks(m)]


def attack_tick_mod_6(m):
    return [(one["t"] + 1) % 6 for made in attacks(m) for one in made]


def hit_ticks(m):
    return [[one["t"] + 1 for one in run.hits() if "cause" not in one] for run in alone(m["npc"])]


def hit_tick_mod_6(m):
    return [t % 6 for ticks in hit_ticks(m) for t in ticks]


def hit_interval(m):
    return [gap for ticks in hit_ticks(m) for gap in gaps(ticks)]


def hits_per_attack(m):
    return [count for ticks in hit_ticks(m) for count in Counter(ticks).values()]


def volley_hit_ticks(m):
    return [tuple(t - ticks[0] for t in ticks if t < ticks[0] + 9) for ticks in hit_ticks(m)]


def first_volley_hit(m):
    return [ticks[0] for ticks in hit_ticks(m)]


def first_hit_on_player(m):
    return [run.hits()[0]["t"] + 1 for run in runs.opened("colosseum", "start 1824 3114", 12) if run.hits()]


def heal(m):
    waves = fights(m) + wave(8, "--set-up", "variable totemic 1") + wave(9) + wave(10)
    return [one["amount"] for run in waves for one in run.all("healed") if "npc" in one]


def largest_hit(m):
    waves = wave(m.get("wave", 8), *flags("--without", ["pray", "dodge"]), *TOUGH)
    return [one["amount"] for run in waves for one in run.hits()]


def wave_end(m):
    won = [run for run in fights(m) if run.all("wave_won")]
    return [run.all("wave_won")[0]["t"] - run.all("despawned")[-1]["t"] for run in won]


def spawn_tile(m):
    return [life.tile for life in lives(m)]


def player_is_moved(m):
    return [run.stood(-1) for run in wave(12)]


def retargets(sol):
    return [
        t
        for before, t in itertools.pairwise(sol.states)
        if "target" in sol.states[t] and "target" not in sol.states[before]
    ][1:]


def phase_changes(m):
    return usual(len(retargets(sol)) for sol in lives(m) if sol.first("died"))


def threshold_to_retarget(m):
    found = []
    for sol in lives_of(wave(12, seeds=30), "Sol"):
        crossed = next((t for t in sol.states if sol.percent(t) < m["percent"]), 10**9)
        found += [t - crossed for t in retargets(sol) if t > crossed + 4][:1]
    return found


def thrusts():
    return [run.hits(cause="triple thrust")[:3] for run in wave(12) if run.all("cue", name="triple charge", amount=9)]


def triple_hit_ticks(m):
    return [tuple(one["t"] - three[0]["t"] for one in three) for three in thrusts()]


def triple_parried_damage(m):
    return [one["amount"] for three in thrusts() for one in three]


def warband_member_joins(m):
    return [life.born + 1 for life in lives_of(wave(12, "--set-up", "variable quartet 1", "--ticks", 9), WARBAND)]


def player_box(m):
    """The recorded box, if the player can walk to its corners."""
    west, south, east, north = box = m["expected"][0]
    corners = [(west, south + 1), (west + 1, south), (east, north)]
    walks = [runs.opened("colosseum wave 12", f"level hitpoints 255\n@0 run {x} {y}", 9, 1)[0] for x, y in corners]
    return [tuple(box)] if [run.stood(8) for run in walks] == corners else []
