"""Each function gives our values of the measure of its name."""

from collections import Counter

import runs
from runs import gaps, lives_of, usual


def fights(m):
    return runs.play("yama", 12, "--players", m.get("team", 2))


def is_of_phase(run, life, m):
    last = run.named("Yama")[0].became("last phase")
    return "phase" not in m or (m["phase"] == "last") == (last is not None and life.born > last)


def lives(m):
    return [life for run in fights(m) for life in run.named(m["npc"]) if is_of_phase(run, life, m)]


def hitpoints(m):
    return runs.full_hitpoints(lives(m))


def spawn_tile(m):
    return [life.tile for life in lives(m)]


def pairs(run):
    """A swing of the last phase brings one flare, which the recordings have too."""
    counts = Counter(life.born for life in run.named("Void Flare"))
    return [life for life in run.named("Void Flare") if counts[life.born] == 2]


def spawn_tiles(m):
    return [life.tile for run in fights(m) for life in pairs(run)]


def flares_at_once(m):
    return usual(count for run in fights(m) for count in Counter(life.born for life in run.named("Void")).values())


def steps_in_a_fight(m):
    return [len(life.moves()) for life in lives_of(fights(m), "Yama")]


def threshold_to_judge(m):
    found = []
    for run in fights(m):
        crossed = next(t for t, state in run.named("Yama")[0].states.items() if state["hitpoints"] <= m["hitpoints"])
        found += [life.born - crossed for life in run.named("Judge") if life.born > crossed][:1]
    return found


def flare_interval(m):
    alone = fights({"team": 1})
    return [gap for run in alone for gap in gaps(sorted({one.born for one in pairs(run) if is_of_phase(run, one, m)}))]


def flare_explodes(m):
    fought = runs.play("yama", 8, "--without", "flares")
    bursts = [(run, one) for run in fought for one in run.hits(cause="void flare") if one["other"]]
    return [
        one["other"].first("despawned") - one["other"].born for run, one in bursts if is_of_phase(run, one["other"], m)
    ]


def hit_interval(m):
    bosses = lives_of(fights(m), "Yama")
    return usual(
        gap for one in bosses for gap in gaps([t for t in one.ticks("attacked") if t > (one.became("last") or 10**9)])
    )


def reckless():
    return runs.play("yama", 12, "--without", "pray", "--without", "supplies", "--set-up", "level hitpoints 255")


def poison_hit(m):
    return [one["amount"] for run in reckless() for one in run.hits(name="poison")[:1]]


def largest_hit(m):
    return [one["amount"] for run in reckless() + fights(m) for one in run.hits()]


def death_to_despawn(m):
    return runs.corpse_ticks(lives(m))
