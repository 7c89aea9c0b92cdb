"""Runs of a policy, read from their traces in the terms that a recording has."""

import functools
import itertools
import json
import os
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

SIMULATE = Path(os.environ.get("RC_BIN", "build/bin")) / "rc-simulate"


def simulate(*arguments):
    return subprocess.run([SIMULATE, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


@dataclass(eq=False)
class Life:
    """One NPC from its spawn on. Ticks count from the start of the run, in which the first is 0."""

    name: str
    born: int
    tiles: dict = field(default_factory=dict)
    states: dict = field(default_factory=dict)
    events: list = field(default_factory=list)

    @property
    def tile(self):
        return self.tiles[self.born]

    def all(self, kind, **wanted):
        return [one for one in self.events if one["type"] == kind and wanted.items() <= one.items()]

    def ticks(self, kind, **wanted):
        return [one["t"] for one in self.all(kind, **wanted)]

    def first(self, kind, **wanted):
        return next(iter(self.ticks(kind, **wanted)), None)

    def steps(self):
        """The length of each move, by its tick."""
        return {t: distance(self.tiles[before], self.tiles[t]) for before, t in itertools.pairwise(self.tiles)}

    def moves(self):
        return [t for t, length in self.steps().items() if length]

    def percent(self, t):
        return 100 * self.states[t]["hitpoints"] / self.states[t]["max_hitpoints"]

    def damage(self, start=-1, end=10**9):
        return sum(one["amount"] for one in self.all("hit") if start <= one["t"] <= end)

    def forms(self):
        return [(self.born, self.name)] + [(one["t"], one["name"]) for one in self.all("transformed")]

    def became(self, word):
        return next((t for t, name in self.forms() if word in name), None)


class Run:
    def __init__(self, lines, first_tick):
        self.lives, self.events, self.players, self.hazards = [], [], {}, {}
        slots, shown = {}, {}
        for line in lines:
            t = max(line["tick"] - 1, first_tick)
            self.players[t] = line["players"]
            for event in line["events"]:
                self._take(event | {"t": t}, slots)
            for npc in line["npcs"]:
                if npc["slot"] not in slots:
                    self._add(slots, npc["slot"], Life(npc["name"], t))
                life = slots[npc["slot"]]
                life.tiles[t], life.states[t] = (npc["x"], npc["y"]), npc
            now = Counter((one["name"], one["x"], one["y"], one["first"]) for one in line.get("hazards", []))
            # One that is placed late in a tick, with no warning, strikes a tick later than it first said.
            for key in [key for key in shown.keys() - now.keys() if key[3] == t - 1 == shown[key]["t"]]:
                shown[(*key[:3], t)] = shown.pop(key)
            for key in now.keys() - shown.keys():
                shown[key] = {"t": t, "tile": key[1:3], "first": key[3], "count": now[key]}
                self.hazards.setdefault(key[0], []).append(shown[key])
            for key in shown.keys() - now.keys():
                shown.pop(key)["gone"] = t
        self.lives = [life for life in self.lives if life.tiles]

    def _add(self, slots, slot, life):
        slots[slot] = life
        self.lives.append(life)

    def _take(self, event, slots):
        if event["type"] == "spawned" and "npc" in event:
            self._add(slots, event["npc"], Life(event["name"], event["t"]))
        event["other"] = slots.get(event.get("other_npc"))
        self.events.append(event)
        if event.get("npc") in slots:
            slots[event["npc"]].events.append(event)

    def named(self, start):
        return [life for life in self.lives if life.name.startswith(start)]

    def all(self, kind, **wanted):
        return [one for one in self.events if one["type"] == kind and wanted.items() <= one.items()]

    def hits(self, **wanted):
        """Those on players."""
        return [one for one in self.all("hit", **wanted) if "player" in one]

    def placed(self, name):
        return sorted(self.hazards.get(name, []), key=lambda one: one["t"])

    def stood(self, t, player=0):
        return self.players[t][player]["x"], self.players[t][player]["y"]


def traced(encounter, seeds, write_actions):
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        actions, trace = Path(folder) / "run.actions", Path(folder) / "run.jsonl"
        for seed in range(seeds):
            write_actions(actions, seed)
            simulate("run", actions, "--trace", trace)
            lines = [simulate("run", actions, "--ticks", 0, "--json"), *trace.read_text().splitlines()]
            # A wave of the Colosseum counts from the tick of its spawn, which is the one before the run's first.
            runs.append(Run(map(json.loads, lines), -1 if encounter.startswith("colosseum") else 0))
    return runs


@functools.cache
def play(encounter, seeds, *arguments):
    return traced(
        encounter, seeds, lambda file, seed: simulate("play", encounter, "--seed", seed, "--save", file, *arguments)
    )


@functools.cache
def opened(encounter, lines, ticks=4, seeds=25):
    """The first ticks of an action file."""
    text = f"encounter {encounter}\nseed {{}}\n{lines}\n@{ticks} expect not won\n"
    return traced(encounter, seeds, lambda file, seed: file.write_text(text.format(seed)))


def distance(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def offset(tile, origin):
    return tile[0] - origin[0], tile[1] - origin[1]


def gaps(ticks):
    return [later - earlier for earlier, later in itertools.pairwise(ticks)]


def usual(values):
    """The most common value, for what the course of a fight can draw out."""
    return [value for value, _ in Counter(values).most_common(1)]


def lives_of(runs, name):
    return [life for run in runs for life in run.named(name)]


def corpse_ticks(lives):
    """Of those that had stood still."""
    dead = [(life, life.first("died"), life.first("despawned")) for life in lives]
    return [gone - died for life, died, gone in dead if died and gone and not {died, died - 1} & set(life.moves())]


def full_hitpoints(lives):
    return [life.states[life.born]["max_hitpoints"] for life in lives]
