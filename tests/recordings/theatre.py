"""Each function gives our values of the measure of its name. Nylocas and Verzik have files of their own."""

import itertools
from collections import Counter

import runs
from runs import gaps, lives_of, usual

ROOMS = ["maiden", "bloat", "nylocas", "sotetseg", "xarpus", "verzik"]
BOSSES = ["The Maiden", "Pestilent", "Nylocas Vasilias", "Sotetseg", "Xarpus", "Verzik"]
# The start of our NPC's name, and a word of the form that is meant.
NAMES = {
    "Maiden": ("The Maiden", ""),
    "Bloat": ("Pestilent", ""),
    "Xarpus, feeding": ("Xarpus", "feeding"),
    "Verzik, phase 1": ("Verzik", "throne"),
    "Verzik, phase 2": ("Verzik", "flying"),
    "Verzik, phase 3": ("Verzik", "spider"),
    "exploding nylocas": ("Nylocas Ischyros (exploding)", ""),
}
# What keeps a team from harm. Without it, the largest hits show.
CAUTION = ["pray", "dodge", "bloat_retreat", "keep_to_path", "share", "lure_acid", "hide", "step_back", "keep_off"]


def fights(m, *more, seeds=6):
    is_entry = m.get("mode") == "entry"
    team = m.get("team", 1 if is_entry else 3)
    mode = ("--set-up", "variable entry_mode 1") if is_entry or (team == 1 and "mode" not in m) else ()
    wave = ROOMS.index(m["fight"]) + 1
    return runs.play("theatre_of_blood", seeds, "--wave", wave, "--one-wave", "--players", team, *mode, *more)


def without(m, *responses, more=(), seeds=6):
    return fights(m, *(word for response in responses for word in ("--without", response)), *more, seeds=seeds)


def bosses(m, among=None):
    return lives_of(among or fights(m), BOSSES[ROOMS.index(m["fight"])])


def states(m):
    """The first state of each NPC that the measure is about, in that form."""
    if m["npc"].endswith("l nylocas") or m["npc"].endswith("e nylocas"):
        is_large = m["npc"].startswith("large")
        found = [life for life in lives_of(fights(m), "Nylocas") if "Vasilias" not in life.name]
        return [life.states[life.born] for life in found if ("large" in life.name) == is_large]
    name, word = NAMES.get(m["npc"], (m["npc"], ""))
    found = []
    for life in lives_of(fights(m), name):
        later = m["npc"] in ("Xarpus", "Nylocas Vasilias") and (name == "Xarpus" or m["measure"] == "hitpoints")
        ticks = [t for t, form in life.forms()[later:] if word in form]
        found += [life.states[t] for t in ticks[:1]]
    return found


def hitpoints(m):
    return [state["max_hitpoints"] for state in states(m)]


def spawn_tile(m):
    return [(state["x"], state["y"]) for state in states(m)]


def death_to_despawn(m):
    return runs.corpse_ticks(bosses(m) + bosses(m, without(m | {"mode": "entry"}, "outrun", "keep_off")))


def own_attacks(boss):
    return [one for one in boss.all("attacked") if "ricochet" not in one.get("attack", "ricochet")]


def attack_ticks(boss):
    return [one["t"] for one in own_attacks(boss)]


def first_attack(m):
    return [attack_ticks(boss)[0] for boss in bosses(m)]


def attack_interval(m):
    return usual(gap for boss in bosses(m) for gap in gaps(attack_ticks(boss)))


def reckless_hits(m, *causes):
    fought = without(m, *CAUTION, seeds=8) + fights(m)
    if m["fight"] in ("sotetseg", "xarpus"):
        fought = fought + without(m, "share", "cover_exhumed")
    return [one for run in fought for one in run.hits() if not causes or one.get("cause") in causes]


def largest_hit(m):
    return [one["amount"] for one in reckless_hits(m)]


# The Maiden.


def attacks_between_throws(m):
    letters = ["".join(one["attack"][2] for one in boss.all("attacked")) for boss in bosses(m, fights(m, seeds=30))]
    # "o" is the third letter of a throw's name, and "a" that of a plain attack's.
    return [len(plain) for text in letters for plain in text.split("o")[1:-1]]


def blood_splats(m):
    return [
        sum(one["count"] for one in same)
        for run in fights(m)
        for _, same in itertools.groupby(run.placed("blood"), lambda one: one["t"])
    ]


def hit_delay(m):
    return [one["amount"] for boss in bosses(m) for one in boss.all("attacked", attack="blackstorm")]


def largest_plain_hit(m):
    return [one["amount"] for one in reckless_hits(m, None)]


def largest_blood_hit(m):
    return [one["amount"] for one in reckless_hits(m, "blood", "blood trail")]


def blood_trail_lasts(m):
    return usual(one["gone"] - one["t"] for run in fights(m) for one in run.placed("blood_trail") if "gone" in one)


def sets_of(run):
    return [list(same) for _, same in itertools.groupby(run.named("Nylocas Matomenos"), lambda life: life.born)]


def nylocas_threshold(m):
    born = [(run.named("The Maiden")[0], sets_of(run)[m["set"] - 1][0].born) for run in fights(m)]
    return [(boss.percent(t - 1), boss.percent(t)) for boss, t in born]


def nylocas_per_set(m):
    return [len(same) for run in fights(m) for same in sets_of(run)]


def nylocas_spawn_tiles(m):
    return [life.tile for life in lives_of(fights(m, seeds=30), "Nylocas")]


def leaked(m):
    """Each nylocas that nobody hindered, with the tick of its last step."""
    fought = without(m, "maiden_nylocas")
    return [(run, life, life.moves()[-1]) for run in fought for life in run.named("Nylocas") if life.first("cue")]


def nylocas_first_step(m):
    return [life.moves()[0] - life.born for _, life, _ in leaked(m)]


def nylocas_walk(m):
    return [(last - life.born, *life.tiles[last]) for _, life, last in leaked(m) if life.tile == tuple(m["spawn"])]


def leak_heals(m):
    return [
        (one["amount"], life)
        for run, life, last in leaked(m)
        for one in run.named("The Maiden")[0].all("healed", t=last + 1)
    ]


def leak_heal_factor(m):
    return usual(amount / life.states[life.born]["hitpoints"] for amount, life in leak_heals(m))


def leak_heal(m):
    return usual(amount for amount, _ in leak_heals(m))


def leak_to_despawn(m):
    return [life.first("despawned") - last for _, life, last in leaked(m) if life.first("despawned")]


# Bloat.


def bloats(m):
    return bosses(m, fights(m, seeds=30) + without(m, "attack", more=("--ticks", 400)))


def path_corners(m):
    corners = []
    for bloat in bosses(m):
        xs, ys = zip(*bloat.tiles.values(), strict=True)
        corners += itertools.product((min(xs), max(xs)), (min(ys), max(ys)))
    return corners


def rests(bloat):
    """The first tick of each without a step, and the next with one."""
    return [(earlier + 1, later) for earlier, later in itertools.pairwise(bloat.moves()) if later > earlier + 1]


def first_down(m):
    return [rests(bloat)[0][0] for bloat in bloats(m) if rests(bloat)]


def down_ticks(m):
    return [end - start for bloat in bloats(m) for start, end in rests(bloat)]


def walk_ticks(m):
    return [later[0] - earlier[1] for bloat in bloats(m) for earlier, later in itertools.pairwise(rests(bloat))]


def stomp_hit(m):
    stomped = [(run, one) for run in without(m, "bloat_retreat") for one in run.hits(cause="stomp")]
    return [one["t"] - max(t for t in run.named("Pest")[0].moves() if t < one["t"]) - 1 for run, one in stomped]


def largest_stomp(m):
    return [one["amount"] for one in reckless_hits(m, "stomp")]


def largest_hit_while_walking(m):
    return [one["amount"] for run in without(m, "bloat_cover") for one in run.hits() if "cause" not in one]


def is_in_band(percent, band):
    words = band.split()
    if words[1] == "to":
        return int(words[0]) < percent < int(words[2])
    return percent > int(words[1]) if words[0] == "over" else percent < int(words[1])


def tiles_per_tick(m):
    corners = set(path_corners(m))
    moves = [(bloat, t, length) for bloat in bosses(m) for t, length in bloat.steps().items() if length]
    return [
        length
        for bloat, t, length in moves
        if bloat.tiles[t] not in corners and is_in_band(bloat.percent(t - 1), m["health_percent"])
    ]


def moves_between_turns(m):
    found = []
    for bloat in bloats(m):
        steps = [runs.offset(bloat.tiles[t], bloat.tiles[t - 1]) for t in bloat.moves()]
        found += gaps([i for i, (a, b) in enumerate(itertools.pairwise(steps)) if a[0] * b[0] + a[1] * b[1] < 0])
    return found


def drops(m):
    fought = fights(m, seeds=30) + without(m, "bloat_cover")
    return [(run.named("Pest")[0], Counter(one["t"] for one in run.placed("limb"))) for run in fought]


def hands_per_drop(m):
    return [count for _, counts in drops(m) for count in counts.values()]


def hands_interval(m):
    pairs = [(bloat, *pair) for bloat, counts in drops(m) for pair in itertools.pairwise(counts)]
    return usual(later - t for bloat, t, later in pairs if is_in_band(bloat.percent(t - 1), m["health_percent"]))


def hands_first_at_percent(m):
    both = drops(m) + drops(m | {"mode": "entry"})
    return [round(bloat.percent(min(counts) - 1)) for bloat, counts in both if counts]


def drops_while_down(m):
    return [sum(start <= t < end for t in counts) for bloat, counts in drops(m) for start, end in rests(bloat)]


def hands_land(m):
    return [one["first"] - one["t"] for run in fights(m) for one in run.placed("limb")]


# Sotetseg.


def balls(m):
    return [own_attacks(boss) for boss in bosses(m)]


def pause_after_large_ball(m):
    return usual(
        b["t"] - a["t"] for made in balls(m) for a, b in itertools.pairwise(made) if a["attack"] == "large_ball"
    )


def balls_before_large_ball(m):
    letters = ["".join(one["attack"][0] for one in made) for made in balls(m)]
    return [part.count("r") for text in letters for part in text.split("l")[:-1]]


def mazes(boss):
    ticks = boss.ticks("transformed")
    return list(zip(ticks[::2], ticks[1::2], strict=False))


def attack_after_maze(m):
    return [next(t for t in attack_ticks(boss) if t >= end) - end for boss in bosses(m) for _, end in mazes(boss)]


def damage_at_maze(m):
    return [boss.damage(end=mazes(boss)[m["maze"] - 1][0]) for boss in bosses(m)]


def maze_ticks(m):
    return [end - start for boss in bosses(m) for start, end in mazes(boss)]


def maze_path(m):
    """The recorded paths that keep to the columns and the sideways runs that ours have."""
    ours = []
    for run in fights(m, seeds=30):
        for _, same in itertools.groupby(run.placed("maze_path"), lambda one: one["t"]):
            ours.append([x - 3354 for x, y in sorted((one["tile"] for one in same), key=lambda tile: tile[1]) if y % 2])
    columns, turns = {x for path in ours for x in path}, {gap for path in ours for gap in gaps(path)}
    return [tuple(path) for path in m["expected"] if set(path) <= columns and set(gaps(path)) <= turns]


def shadow_realm_hit_interval(m):
    return usual(gap for run in fights(m) for gap in gaps([one["t"] for one in run.hits(cause="shadow realm")]))


def shadow_realm_hit(m):
    return [one["amount"] for run in fights(m) for one in run.hits(cause="shadow realm")]


def large_ball_shared_hit(m):
    return usual(one["amount"] for run in fights(m) for one in run.hits(cause="large ball"))


# Xarpus.


def exhumed(m):
    return [run.placed("exhumed") for run in fights(m)]


def first_exhumed(m):
    return [placed[0]["t"] for placed in exhumed(m)]


def exhumed_count(m):
    return [len(placed) for placed in exhumed(m)]


def exhumed_interval(m):
    return [gap for placed in exhumed(m) for gap in gaps([one["t"] for one in placed])]


def exhumed_lasts(m):
    return [one["gone"] - one["t"] for placed in exhumed(m) for one in placed]


def exhumed_tiles(m):
    return [one["tile"] for run in fights(m | {"team": 5}, "--ticks", 80, seeds=80) for one in run.placed("exhumed")]


def exhumed_first_shot(m):
    return [
        run.named("Xarpus")[0].first("healed") - run.placed("exhumed")[0]["t"] for run in without(m, "cover_exhumed")
    ]


def exhumed_heal(m):
    return [one["amount"] for boss in bosses(m) for one in boss.all("healed")]


def risings(m):
    return [(run, run.named("Xarpus")[0].first("transformed")) for run in fights(m)]


def last_exhumed_to_rising(m):
    return [rose - run.placed("exhumed")[-1]["t"] for run, rose in risings(m)]


def first_splat(m):
    return [run.placed("acid")[0]["t"] - rose for run, rose in risings(m)]


def splat_interval(m):
    return [gap for run in fights(m) for gap in gaps([one["t"] for one in run.placed("acid")])]


def splat_tick_mod_4(m):
    return [
        (one["first"] - rose) % 4
        for run, rose in risings(m)
        for one in run.placed("acid_splash")
        if one["first"] - one["t"] > 4
    ]


def screech_at_bar_percent(m):
    return [boss.percent(t) for boss in bosses(m) for t in boss.ticks("cue", name="screech")]


def largest_poison_hit(m):
    return [one["amount"] for one in reckless_hits(m, "acid", "acid splash")]
