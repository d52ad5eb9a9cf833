"""Twenty people play at once. `OUTFLANK_TEST_MINUTES=10` is the full run, and `-s` shows it."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from tests.web.harness import Api

SECONDS = 60 * float(os.environ.get("OUTFLANK_TEST_MINUTES", 0.08))
MOST_GROWTH = 1.1 if SECONDS >= 60 else 1.5  # in its first seconds a server is still adding threads
OPPONENTS = [
    *[("othello", it) for it in ("greedy", "alphabeta", "mcts", "champion", "diana-2.0")],
    *[("stratego", it) for it in ("random", "easy", "medium", "hard", "master")],
] * 2


def any_move(state, rng):
    legal = state["board"]["legal"]
    square = rng.choice(list(legal))
    return square if state["game"] == "othello" else f"{square}-{rng.choice(legal[square])}"


def play(server, seed, deadline):
    """Play at a brisk person's pace, and return each game's last acknowledged state."""
    (game, opponent), rng, states = OPPONENTS[seed], random.Random(seed), {}
    with Api(server) as api:
        state = None
        while time.monotonic() < deadline:
            if state is None or state["result"]:
                state = api.ok(f"{game}/games", {"seats": [{}, {"player": opponent, "time": 0.01}]})
            elif state["turn"] == 1:
                state = api.reply(state)
            else:
                state = api.command(state, "moves", move=any_move(state, rng))
                time.sleep(rng.uniform(0.5, 3))
            states[state["id"]] = state
    return states.values()


def test_twenty_games_at_once_lose_nothing_and_memory_stays_flat(api, server):
    process, deadline = psutil.Process(server.process.pid), time.monotonic() + SECONDS
    megabytes = []
    with ThreadPoolExecutor(len(OPPONENTS)) as pool:
        people = [pool.submit(play, server, seed, deadline) for seed in range(len(OPPONENTS))]
        for _ in range(10):
            time.sleep(SECONDS / 10)
            megabytes.append(process.memory_info().rss // 10**6)
    states = [state for person in people for state in person.result()]
    moves = sum(state["ply"] for state in states)
    print(f"\n{len(states)} games, {moves:,} moves; megabytes at each tenth: {megabytes}")

    assert moves >= len(OPPONENTS)
    assert [api.ok(f"games/{state['id']}") for state in states] == states
    assert min(megabytes[-3:]) < MOST_GROWTH * max(megabytes[:5])
