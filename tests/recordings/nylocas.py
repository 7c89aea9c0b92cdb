"""The measures that only the nylocas's room has."""

import itertools

import runs
from runs import gaps, usual
from theatre import bosses, fights, reckless_hits, without

STYLES = {"Ischyros": "melee", "Toxobolos": "ranged", "Hagios": "magic"}


def wave_ticks(run):
    return [one["t"] for one in run.all("cue", name="nylocas wave")]


def small_and_large(run):
    return [life for life in run.named("Nylocas") if "Vasilias" not in life.name]


def from_lanes(run):
    return [life for life in small_and_large(run) if life.tile[0] in (3281, 3309, 3310) or life.tile[1] == 4233]


def first_wave(m):
    return [wave_ticks(run)[0] for run in fights(m)]


def styles_of(life):
    return [[t - life.born, STYLES[name.split()[1]]] for t, name in life.forms()]


def is_like(lives, member):
    """Whether the runs' lives of one nylocas show all that the recordings show of it."""
    longest = max(map(styles_of, lives), key=len)
    shared = min(len(longest), len(member["styles"]))
    has_turned = any(life.first("cue") for life in lives)
    could_turn = any(max(life.tiles) > life.born + 15 for life in lives)
    return (
        longest[:shared] == member["styles"][:shared]
        and shared >= min(len(member["styles"]), 3)
        and (member["aggressive"] in (None, has_turned) or not could_turn)
    )


def wave(m):
    """The recorded wave, if ours is like it."""
    by_place = {}
    for run in fights(m):
        for life in from_lanes(run):
            if life.born in wave_ticks(run)[m["wave"] - 1 : m["wave"]]:
                by_place.setdefault((life.tile, 2 if "large" in life.name else 1), []).append(life)
    recorded = {(tuple(member["tile"]), member["size"]): member for member in m["expected"][0]}
    is_same = recorded.keys() == by_place.keys() and all(is_like(by_place[key], recorded[key]) for key in recorded)
    return m["expected"] if is_same else []


def strong_teams(m):
    return fights(m) + fights(m | {"team": 5}, seeds=12)


def least_wave_gap(m):
    found = [gaps(wave_ticks(run))[m["wave"] - 1] for run in strong_teams(m)]
    return found if m["kind"] == "sample" else [min(found)]


def wave_gap_mod_4(m):
    return [gap % 4 for run in fights(m) for gap in gaps(wave_ticks(run))]


def room_cap(m):
    """The fewest alive when a wave was held back, and the most when one came."""
    first, _, last = m["waves"].split()
    came, held = [], []
    least = [min(gaps(wave_ticks(run))[i] for run in strong_teams(m)) for i in range(30)]
    for run in fights(m) + fights(m | {"team": 2}):
        ticks = wave_ticks(run)
        for number in range(int(first), min(int(last), len(ticks)) + 1):
            for t in range(ticks[number - 2] + least[number - 2], ticks[number - 1] + 1, 4):
                alive = sum(t - 1 in life.tiles for life in small_and_large(run))
                (came if t == ticks[number - 1] else held).append(alive)
    return [(min(held), min(max(came), min(held)))] if held else []


def unhurt(m):
    return [life for run in without(m, "nylocas", "attack") for life in from_lanes(run) if life.first("despawned")]


def lifetime(m):
    return usual(
        life.first("despawned") - life.born for life in unhurt(m) if ("large" in life.name) == ("large" in m["npc"])
    )


def style_change_ticks(m):
    return [t for run in fights(m) for life in from_lanes(run) for t, _ in styles_of(life)[1:]]


def turns_aggressive(m):
    return [life.first("cue") - life.born for life in unhurt(m) if life.first("cue")]


def tiles_in_6_ticks(m):
    return [runs.distance(life.tile, life.tiles[life.born + 6]) for life in unhurt(m)]


def split_offsets(m):
    found = []
    for run in fights(m):
        for large, t in [(life, life.first("despawned")) for life in from_lanes(run) if "large" in life.name]:
            near = [runs.offset(life.tile, large.tiles[t - 1]) for life in small_and_large(run) if t and life.born == t]
            found.append(tuple(part for pair in sorted(near) if max(map(abs, pair)) <= 1 for part in pair))
    return usual(found)


def dropped(m):
    return [(run, boss) for run in fights(m) for boss in run.named("Nylocas Vasilias")]


def boss_after_last_despawn(m):
    return [boss.born - max(life.first("despawned") for life in small_and_large(run)) for run, boss in dropped(m)]


def boss_tick_mod_4(m):
    return [(boss.born - wave_ticks(run)[0]) % 4 for run, boss in dropped(m)]


def forms(m):
    return [[(t, name.split("(")[1][:-1]) for t, name in boss.forms()[1:]] for boss in bosses(m)]


def boss_lands(m):
    return [boss.first("transformed") - boss.born for boss in bosses(m)]


def boss_first_form(m):
    return [taken[0][1] for taken in forms(m)]


def boss_first_switch(m):
    return [taken[1][0] - taken[0][0] for taken in forms(m)]


def boss_switch_interval(m):
    return [gap for taken in forms(m) for gap in gaps([t for t, _ in taken[1:]])]


def boss_switches(m):
    return [f"{a} to {b}" for taken in forms(m) for (_, a), (_, b) in itertools.pairwise(taken)]


def lashes(m):
    """For each form, the ticks of its attacks from its start."""
    spans = [(boss, *pair) for boss in bosses(m) for pair in itertools.pairwise(boss.ticks("transformed"))]
    return [[t - start for t in boss.ticks("attacked") if start < t <= end] for boss, start, end in spans]


def boss_attacks_per_form(m):
    return usual(map(len, lashes(m)))


def boss_first_attack(m):
    return [min(boss.first("attacked") - boss.first("transformed") for boss in bosses(m))]


def boss_attack_after_switch(m):
    return usual(ticks[0] for ticks in lashes(m) if ticks)


def boss_attack_interval(m):
    return usual(gap for ticks in lashes(m) for gap in gaps(ticks))


def largest_boss_hit(m):
    return [one["amount"] for one in reckless_hits(m) if one["other"] and "Vasilias" in one["other"].name]


def largest_hit_in_waves(m):
    hits = [one for one in reckless_hits(m) if one["other"] and one.get("cause") != "collapse"]
    return [one["amount"] for one in hits if "Vasilias" not in one["other"].name]
