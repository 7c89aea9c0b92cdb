"""The measures that only Verzik's room has."""

import itertools
from collections import Counter

import runs
from runs import gaps, lives_of, usual
from theatre import bosses, fights, reckless_hits, sets_of, without


def each(m, seeds=6):
    return [(run, run.named("Verzik")[0]) for run in fights(m, seeds=seeds)]


def made_in(boss, form, next_form):
    start, end = boss.became(form), boss.became(next_form) or 10**9
    return [one for one in boss.all("attacked") if start is not None and start <= one["t"] < end]


def pillar_tiles(m):
    return [life.tile for life in lives_of(fights(m), "Supporting")]


def p1_first_attack(m):
    return [boss.first("attacked") for boss in bosses(m)]


def p1_attack_interval(m):
    return [gap for boss in bosses(m) for gap in gaps(boss.ticks("attacked", attack="charge"))]


def pillar_hit(m):
    return [one["amount"] for life in lives_of(fights(m), "Supporting") for one in life.all("hit")]


def pillar_hitpoints(m):
    return runs.full_hitpoints(lives_of(fights(m), "Supporting"))


def throne_hits(m, among):
    return [
        one["amount"] for boss in bosses(m, among) for one in boss.all("hit") if one["t"] < boss.became("descending")
    ]


def dawnbringer_special(m):
    return [amount for amount in throne_hits(m, fights(m, seeds=20)) if amount >= 75]


def p1_damage_cap(m):
    fought = without(m, "dawnbringer", more=("--ticks", 100))
    return [max(one["amount"] for boss in bosses(m, fought) for one in boss.all("hit"))]


def p1_to_p2(m):
    return [boss.became("flying") - boss.became("descending") for boss in bosses(m)]


def p1_to_p2_rows(m):
    return [
        tuple(boss.tiles[t][1] for t in range(boss.became("descending"), boss.became("flying"))) for boss in bosses(m)
    ]


def in_the_air(boss):
    return made_in(boss, "flying", "changing")


def before_reds(boss):
    return list(itertools.takewhile(lambda one: one["attack"] != "summon", in_the_air(boss)))


def p2_first_attack(m):
    return [in_the_air(boss)[0]["t"] - boss.became("flying") for boss in bosses(m)]


def p2_attack_interval(m):
    return [gap for boss in bosses(m) for gap in gaps([one["t"] for one in before_reds(boss)])]


def p2_urns_between_lightning(m):
    letters = ["".join(one["attack"][0] for one in before_reds(boss)) for boss in bosses(m)]
    return usual(len(part) for text in letters for part in text.split("l")[1:-1])


def calls(run, boss, phase):
    """How many exploding nylocas came in each tick."""
    spider = boss.became("spider") or 10**9
    return Counter(life.born for life in run.named("Nylocas Ischyros") if (life.born > spider) == (phase == 3))


def p2_first_nylocas(m):
    return [[one["t"] for one in in_the_air(boss)].index(min(calls(run, boss, 2))) + 1 for run, boss in each(m, 20)]


def p2_nylocas_interval(m):
    return [gap for run, boss in each(m, 20) for gap in gaps(list(calls(run, boss, 2)))]


def exploding_nylocas_count(m):
    return [count for run, boss in each(m) for count in calls(run, boss, m["phase"]).values()]


def exploding_nylocas_tiles(m):
    return [life.tile for life in lives_of(fights(m), "Nylocas Ischyros")]


def athanatos_lands(m):
    return [run.named("Nylocas Athanatos")[0].born - min(calls(run, boss, 2)) for run, boss in each(m)]


def athanatos_heal(m):
    left = bosses(m, without(m, "purple"))
    return usual(one["amount"] for boss in left for one in boss.all("healed") if one["t"] < before_reds(boss)[-1]["t"])


def summons(boss):
    return boss.ticks("attacked", attack="summon")


def reds_at_percent(m):
    return [boss.percent(summons(boss)[0] - 1) for _, boss in each(m, 20) if summons(boss)]


def reds_tiles(m):
    return usual(tuple(part for life in same for part in life.tile) for run in fights(m) for same in sets_of(run))


def reds_interval(m):
    return [gap for boss in bosses(m) for gap in gaps(summons(boss))]


def after_summons(m):
    spans = [(boss, *pair) for boss in bosses(m) for pair in itertools.pairwise(summons(boss))]
    return [[one["t"] - start for one in in_the_air(boss) if start < one["t"] < end] for boss, start, end in spans]


def attack_after_reds(m):
    return [ticks[0] for ticks in after_summons(m)]


def attacks_between_reds(m):
    return list(map(len, after_summons(m)))


def reds_absorbed(m):
    left = lives_of(without(m, "reds"), "Nylocas Matomenos")
    return usual(life.first("despawned") - life.born for life in left if life.first("despawned"))


def p2_attacks_after_reds(m):
    words = {"blood_spell": "blood spell", "slam": "body slam"}
    late = [one for _, boss in each(m, 20) for one in in_the_air(boss)[len(before_reds(boss)) :]]
    return [words.get(one["attack"], one["attack"]) for one in late]


def spiders(m, seeds=6):
    return [(run, boss, boss.became("spider")) for run, boss in each(m, seeds) if boss.became("spider")]


def p2_death_to_p3(m):
    wounds = [(start, boss, [one["t"] for one in boss.all("hit") if one["amount"]]) for _, boss, start in spiders(m)]
    return [start - max(t for t in ticks if t < boss.became("changing")) for start, boss, ticks in wounds]


def p2_to_p3_form(m):
    return [start - boss.became("changing") for _, boss, start in spiders(m)]


def spider_hits(run, boss, start):
    return [one["t"] - start for one in run.hits(player=0, other=boss) if one["t"] > start and "cause" not in one]


def p3_first_hit(m):
    return usual(spider_hits(*one)[0] for one in spiders(m))


def p3_hit_interval(m):
    return usual(gap for one in spiders(m) for gap in gaps([t for t in spider_hits(*one) if t < 70]))


def p3_nylocas(m):
    return usual(min(calls(run, boss, 3)) - start for run, boss, start in spiders(m))


def webs(run):
    placed = run.placed("web")
    return [one for one in placed if one["t"] < placed[0]["t"] + 40]


def p3_first_web(m):
    return [webs(run)[0]["t"] - start for run, _, start in spiders(m, 20) if webs(run)]


def p3_web_tile(m):
    return [boss.tiles[webs(run)[0]["t"]] for run, boss, _ in spiders(m)]


def p3_web_ticks(m):
    return [len({one["t"] for one in webs(run)}) for run, _, _ in spiders(m)]


def p3_webs_per_tick(m):
    return usual(
        sum(one["count"] for one in same)
        for run, _, _ in spiders(m)
        for _, same in itertools.groupby(webs(run), lambda one: one["t"])
    )


def p3_web_lasts(m):
    return usual(one["gone"] - one["first"] + 1 for run, _, _ in spiders(m) for one in webs(run))


def p3_yellow_pools_tick(m):
    teams = spiders(m, 20) + spiders(m | {"mode": "entry"}) + spiders(m | {"mode": "entry", "team": 3})
    return [run.placed("yellow_pool")[0]["t"] - start for run, _, start in teams if run.placed("yellow_pool")]


def p3_yellow_pools(m):
    return usual(
        count for run in fights(m) for count in Counter(one["t"] for one in run.placed("yellow_pool")).values()
    )


def p3_green_ball_hit(m):
    return [max(one["amount"] for run in fights(m, seeds=20) for one in run.hits(cause="green ball"))]


def enraged(m):
    return [(run, boss, run.named("Tornado")[0].born) for run, boss in each(m) if run.named("Tornado")]


def tornado_threshold(m):
    return [(boss.percent(t - 1), boss.percent(t)) for _, boss, t in enraged(m)]


def tornado_count(m):
    return usual(sum(life.born == t for life in run.named("Tornado")) for run, _, t in enraged(m))


def tornado_tiles_per_tick(m):
    return [length for life in lives_of(fights(m), "Tornado") for length in life.steps().values() if length]


def touches(m):
    return [(run, one) for run in without(m, "outrun") for one in run.hits(cause="tornado")]


def tornado_returns(m):
    by_victim = {}
    for run in without(m, "outrun"):
        for life in run.named("Tornado"):
            by_victim.setdefault((run, life.states[life.born]["target"]), []).append(life)
    pairs = [pair for lives in by_victim.values() for pair in itertools.pairwise(lives)]
    return [later.born - earlier.first("despawned") for earlier, later in pairs]


def tornado_heal_factor(m):
    heals = [(run.named("Verzik")[0].all("healed", t=one["t"] - 1), one) for run, one in touches(m)]
    return usual(healed[0]["amount"] / one["amount"] for healed, one in heals if healed and one["amount"])


def tornado_damage(m):
    """From those who were nearly unhurt, as a share of 99 hitpoints."""
    hits = [(one["amount"], run.players[one["t"] - 1][one["player"]]["hitpoints"]) for run, one in touches(m)]
    return [max(99 * amount // before for amount, before in hits if before >= 50)]


def largest_hit(m):
    starts = {1: "throne", 2: "flying", 3: "spider"}
    found = [
        (one, one["other"].forms())
        for one in reckless_hits(m)
        if one["other"] and one["other"].name.startswith("Verzik")
    ]
    return [
        one["amount"] for one, forms in found if starts[m["phase"]] in [name for t, name in forms if t <= one["t"]][-1]
    ]
