"""Compares the Colosseum, the Theatre of Blood and Yama with what was measured in recordings of the live game."""

import json
import os
import re
from pathlib import Path

import colosseum
import nylocas
import pytest
import theatre
import verzik
import yama

LIVE = Path(os.environ.get("RC_SHARED", "../shared")) / "live"
MANUAL = Path(__file__).parents[2] / "docs" / "recordings.md"
MODULES = {"colosseum": [colosseum], "yama": [yama], "nylocas": [nylocas, theatre], "verzik": [verzik, theatre]}


def recorded_measures():
    files = [file for folder in ("colosseum", "theatre", "yama") for file in sorted((LIVE / folder).glob("*.jsonl"))]
    measures = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    return [m for m in measures if m["source"] == "recording"]


def our_values(m):
    if m.get("mode") == "hard":
        return []
    return next(getattr(one, m["measure"]) for one in MODULES.get(m["fight"], [theatre]) if hasattr(one, m["measure"]))(
        m
    )


def plain(value):
    return json.loads(json.dumps(value))


def agrees(m, values):
    expected = m["expected"]
    if not values:
        return False
    match m["kind"]:
        case "exact":
            return all(plain(value) in expected for value in values)
        case "near":
            return all(abs(value - expected[0]) <= max(1, expected[0] / 500) for value in values)
        case "at_least":
            return max(values) >= expected[0]
        case "sample" if isinstance(expected[0], int | float):
            return min(values) <= min(expected) and max(expected) <= max(values)
        case "sample":
            return all(one in plain(values) for one in expected)
    # A bracket: our pairs hold the recorded figure, or the recorded pairs hold ours.
    if expected:
        return all(min(pair) <= expected[0] <= max(pair) for pair in values)
    pairs = [sorted(map(float, pair.split(","))) for pair in m["observed"]]
    return all(low <= value <= high for low, high in pairs for value in values)


@pytest.mark.skipif(not LIVE.is_dir(), reason="it needs the shared test data")
def test_nine_in_ten_measures_agree_and_the_manual_lists_the_rest():
    measures = recorded_measures()
    others = []
    for m in measures:
        values = our_values(m)
        if not agrees(m, values):
            others.append(m)
            print(
                m["fight"], m["id"], m["measure"], m["kind"], m["expected"], "ours:", sorted(set(map(str, values)))[:30]
            )
    manual = MANUAL.read_text()
    assert 10 * len(others) <= len(measures)
    assert f"{len(measures) - len(others)} of {len(measures)}" in manual
    listed = {
        (fight, int(id))
        for fight, ids in re.findall(r"`(\w+)` ((?:\d+(?:, )?)+)", manual)
        for id in ids.split(", ")
        if id
    }
    assert listed == {(m["fight"], m["id"]) for m in others}
