"""The solver bench's problems, each in the quickest idiom that we know for icepool.

`icepool_peer.py TITLE` prints, as JSON, the median CPU seconds that the problem takes, the process's peak memory, and
each outcome with its weight. It prints `null` if icepool cannot be imported.
"""
from __future__ import annotations

import functools
import gc
import importlib.util
import json
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, Callable

HAS_ICEPOOL = importlib.util.find_spec("icepool") is not None
# Looked up by name, so that the type checker needs no copy of it.
icepool: Any = importlib.import_module("icepool") if HAS_ICEPOOL else None
Die = Any

LEAST_SECONDS = 0.1
MOST_RUNS = 25


def chance(hits: int, misses: int) -> Die:
    return icepool.Die({1: hits, 0: misses}).simplify()


def risk_pairs() -> Die:
    def next_state(_: object, state: tuple[int, int], __: object, ___: int, first: int, second: int) -> tuple[int, int]:
        # A die wins if it is seen before the other hand's die of the same rank.
        margin, lead = state
        after = lead + first - second
        return margin + max(0, min(first, after)) - max(0, min(second, -after)), after

    def initial_state(_: object, order: object, *__: object) -> tuple[int, int]:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder()
        return 0, 0

    methods = {"next_state": next_state, "initial_state": initial_state, "final_outcome": lambda _, end, *__: end[0]}
    evaluator = type("Margin", (icepool.MultisetEvaluator,), methods)()
    return evaluator(icepool.d(6).pool(10), icepool.d(6).pool(10))


def attack_chain() -> Die:
    d6 = icepool.d(6)
    unsaved = (d6.reroll([1], depth=1) >= 3) & (d6.reroll([1, 2, 3], depth=1) >= 4) & (d6 < 4)
    suffered = unsaved.if_else(icepool.d(3) @ chance(4, 2), 0).simplify()
    return icepool.map(lambda wounds, more: min(30, wounds + min(more, 3 - wounds % 3)), 0, suffered, repeat=40)


def melee(first: tuple[int, int, int, int], second: tuple[int, int, int, int], end: Callable[[int, int], Any]) -> Die:
    """Each unit is its attacks a stand, hits a stand, save and hits."""
    @functools.cache
    def damage(attacks: int, save: int) -> Die:
        return attacks @ chance(save - 1, 13 - save)

    @functools.cache
    def fight(first_hits: int, second_hits: int) -> Die:
        first_stands, second_stands = -(-first_hits // first[1]), -(-second_hits // second[1])
        if first_stands == 0 or second_stands == 0:
            return icepool.Die([end(first_stands, second_stands)])
        onward: dict[tuple[int, int], int] = defaultdict(int)
        for dealt, dealt_weight in damage(first[0] * first_stands, second[2]).items():
            for taken, taken_weight in damage(second[0] * second_stands, first[2]).items():
                if dealt or taken:
                    onward[max(0, first_hits - taken), max(0, second_hits - dealt)] += dealt_weight * taken_weight
        return icepool.Die([fight(*state) for state in onward], times=list(onward.values())).simplify()

    return fight(first[3], second[3])


def face_to_face() -> Die:
    """Only one side keeps any dice, and which they are depends only on the other side's best."""
    weights: dict[tuple[int, ...], int] = defaultdict(int)
    for side, (dice, target, other_dice, other_target) in enumerate([(5, 14, 4, 11), (4, 11, 5, 14)]):
        successes = icepool.Die({0: 20 - other_target} | dict.fromkeys(range(1, other_target + 1), 1))
        for best, best_weight in successes.highest(other_dice, 1).items():
            if best < other_target:
                above = max(0, target - 1 - best)
                for packed, weight in (dice @ icepool.Die({10: 1, 1: above, 0: 19 - above})).items():
                    if packed and weight:
                        kept = divmod(packed, 10)
                        weights[(0, 0, *kept) if side else (*kept, 0, 0)] += weight * best_weight
    weights[0, 0, 0, 0] = 20**9 - sum(weights.values())
    return icepool.Die(weights)


def invasion() -> Die:
    @functools.cache
    def wins(attack: int, defence: int) -> Die:
        d6 = icepool.d(6)
        return d6.pool(attack).sort_pair(">", d6.pool(defence).highest(attack)).size()

    @functools.cache
    def battle(attackers: int, defenders: int) -> Die:
        pairs = min(2, attackers, defenders)
        if pairs == 0:
            return icepool.Die([attackers - defenders])
        won = wins(min(3, attackers), min(2, defenders))
        return icepool.Die([battle(attackers - pairs + count, defenders - count) for count in won],
                           times=won.quantities())

    return battle(30, 30)


def push_of_pike() -> Die:
    push = 4 @ chance(1, 1) - 6 @ chance(1, 2)
    return icepool.Die([0]).map(lambda line: line + push if abs(line) < 20 else line, repeat="inf")


PROBLEMS: dict[str, Callable[[], Die]] = {
    "sum_3d6": lambda: 3 @ icepool.d(6),
    "keep_3_of_4d6": lambda: icepool.d(6).highest(4, 3),
    "sum_100d6": lambda: 10 @ (10 @ icepool.d(6)),
    "explode_keep_5_of_10d10": lambda: icepool.d(10).explode(depth=4).highest(10, 5),
    "largest_set_10d10": lambda: icepool.d(10).pool(10).largest_count(),
    "risk_3v2": lambda: icepool.d(6).pool(3).sort_pair(">", icepool.d(6).pool(2)).size(),
    "risk_pairs_10v10": risk_pairs,
    "attack_chain_40": attack_chain,
    "melee_to_the_death": lambda: melee((3, 3, 4, 9), (4, 4, 6, 12), lambda first, second: (first, second)),
    "face_to_face_5v4": face_to_face,
    "big_melee": lambda: melee((2, 4, 4, 20), (3, 4, 5, 16), lambda first, second: first - second),
    "invasion_30v30": invasion,
    "push_of_pike_20": push_of_pike,
}


def forget_answers() -> None:
    """Empties icepool's caches but leaves Python warm, as Drillbook's side is. Dice keep theirs, and go with them."""
    icepool.math.comb_row_cache.clear()
    for thing in gc.get_objects():
        if isinstance(thing, functools._lru_cache_wrapper) and thing.__module__.startswith("icepool"):
            thing.cache_clear()
        elif icepool.MultisetEvaluator in type(thing).__mro__:
            vars(thing).pop("_cache", None)


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text().split()
    return int(status[status.index("VmHWM:") + 1]) / 1024


def measure(problem: Callable[[], Die]) -> dict[str, object]:
    times: list[float] = []
    while sum(times) < LEAST_SECONDS and len(times) < MOST_RUNS:
        forget_answers()
        start = time.process_time()
        answer = problem()
        times.append(time.process_time() - start)
    # Hexadecimal has no limit on its digits.
    weights = [[list(key) if isinstance(key, tuple) else [key], f"{weight:x}"] for key, weight in answer.items()]
    return {"seconds": statistics.median(times), "megabytes": peak_megabytes(), "weights": weights}


if __name__ == "__main__":
    print(json.dumps(measure(PROBLEMS[sys.argv[1]]) if HAS_ICEPOOL else None))
