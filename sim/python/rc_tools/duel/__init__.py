"""A duel of two players with hybrid kits, and scripted opponents for it."""

from pathlib import Path

from rc_tools._library import Error
from rc_tools.options import Options

ENCOUNTER = Path(__file__).with_name("duel.json")
POLICY = Path(__file__).with_name("policy.json")

# From the weakest to the strongest. Each is the policy without some of its responses.
OPPONENTS = {
    "novice": [
        "see_through",
        "outguess",
        "combo_eat",
        "switch_styles",
        "finish",
        "watch_weapon",
        "offensive_prayer",
        "boost",
    ],
    "casual": ["see_through", "outguess", "combo_eat", "switch_styles", "finish"],
    "middle": ["see_through", "outguess", "combo_eat"],
    "skilled": ["see_through"],
    "master": [],
}


def options(opponent: str | None = None, *, seat: int = 0) -> Options:
    """Those of a duel between two agents, or of one agent in that seat against a scripted opponent.

    Within a tick the player in seat 0 acts first.
    """
    if opponent is not None and opponent not in OPPONENTS:
        raise Error(f"opponent: expected one of {', '.join(OPPONENTS)}, but found {opponent!r}")
    if seat not in (0, 1):
        raise Error(f"seat: expected 0 or 1, but found {seat!r}")
    players: list[dict[str, object]] = [{"team": 0, "at": [4, 7]}, {"team": 1, "at": [10, 7]}]
    if opponent is not None:
        players[1 - seat].update(scripted=True, without=OPPONENTS[opponent])
    return {
        "interface": "player",
        "encounter": ENCOUNTER,
        "policy": POLICY,
        "players": players,
        "max_ticks": 1000,
        "observation": {"npcs": 0},
    }
