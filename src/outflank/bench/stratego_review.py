"""Reviewing Stratego games: the time, planted blunders, and what each level loses a move."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import mean
from typing import TYPE_CHECKING

from outflank.bench import Figure, Settings, best_time
from outflank.core.review import Quality
from outflank.core.search import Limit

if TYPE_CHECKING:
    from outflank.stratego import Game, Move

TIMED_MOVES = 400
LIMIT = Limit(nodes=60_000)
PLANTED_IN = ("classic",) * 4 + ("barrage",) * 8
"""The army of each game."""
PLANTS = 6
"""Of each kind in a game, at most."""
OPEN = 0.1, 0.9
"""A game is open while the mover's chance is between these."""
LEVELS, LEVEL_GAMES, LEVEL_MOVES, JUDGED_EVERY = ("easy", "medium", "hard", "master"), 6, 300, 7


def run(settings: Settings) -> Iterator[Figure]:
    yield from times()
    for quality in Quality:
        yield from planted_blunders(quality)
        yield from levels(quality)


def times() -> Iterator[Figure]:
    from outflank.stratego.review import review

    games = (self_play("hard", "classic", seed, TIMED_MOVES) for seed in range(100))
    game = next(game for game in games if game.ply == TIMED_MOVES)
    next(review(game))
    for quality in Quality:
        seconds = best_time(partial(deque, review(game, quality)), 1)
        yield Figure(f"A {quality.name.lower()} review of {TIMED_MOVES} moves", seconds, "s")


def planted_blunders(quality: Quality, first_seed: int = 0) -> Iterator[Figure]:
    """Put a blunder in place of a move of Master's, and rank it among that side's other moves."""
    from outflank.stratego.review import judge, review

    found: dict[str, list[bool]] = defaultdict(list)
    for seed, army in enumerate(PLANTED_IN, first_seed):
        game = self_play("master", army, seed)
        verdicts = list(review(game, quality))
        for kind, chances in _chances_to_blunder(game).items():
            rng = Random(seed)
            for ply in rng.sample(list(chances), min(PLANTS, len(chances))):
                before, move = game.at(ply), rng.choice(chances[ply])
                planted = judge(before.view(before.turn), move, quality)
                others = (it for it in verdicts if it.side == planted.side and it.ply != ply)
                among_worst = sum(it.loss >= planted.loss for it in others) < 3
                found[kind].append(among_worst)
                if OPEN[0] < planted.best_score < OPEN[1]:
                    found["either, while the game is open"].append(among_worst)
    for kind, hits in sorted(found.items()):
        name = f"Among the three worst, {quality.name.lower()}: {kind} ({len(hits)})"
        yield Figure(name, 100 * mean(hits), "%")


def levels(quality: Quality, first_seed: int = 0) -> Iterator[Figure]:
    """Let each level play itself, and judge a sample of its moves."""
    from outflank.stratego.review import judge

    for level in LEVELS:
        losses = []
        for seed in range(first_seed, first_seed + LEVEL_GAMES):
            game = self_play(level, "classic", seed, LEVEL_MOVES)
            for ply, move in list(enumerate(game.moves))[::JUDGED_EVERY]:
                before = game.at(ply)
                losses.append(judge(before.view(before.turn), move, quality).loss)
        name = f"Mean loss of {level}, {quality.name.lower()} ({len(losses)} moves)"
        yield Figure(name, 100 * mean(losses), "points")


def self_play(level: str, army: str, seed: int, most_moves: int = 800) -> "Game":
    """Return a game that a level has played against itself, drawn if it is cut short."""
    from outflank.stratego import Game, Side
    from outflank.stratego.roster import ROSTER

    bot = ROSTER.create(level, seed=seed, threads=1)
    game = Game(bot.setup(Side.RED, army), bot.setup(Side.BLUE, army))
    while not game.outcome() and game.ply < most_moves:
        game.push(bot.choose(game.view(game.turn), LIMIT).move)
    if not game.outcome():
        game.agree_draw()
    return game


def _chances_to_blunder(game: "Game") -> "dict[str, dict[int, list[Move]]]":
    """List the blunders that were legal, by kind and by the number of moves before them."""
    from outflank.stratego.replay import positions

    found: dict[str, dict[int, list[Move]]] = defaultdict(lambda: defaultdict(list))
    for before, played in zip(positions(game), game.moves, strict=False):
        for move in before.legal_moves:
            if _throws_away_officer(before, move):
                found["an officer thrown away"][before.ply].append(move)
            elif _opens_flag(before, move) and not _opens_flag(before, played):
                found["a Flag left open"][before.ply].append(move)
    return found


def _throws_away_officer(game: "Game", move: "Move") -> bool:
    """Tell whether a Major or higher attacks a shown Bomb or a shown stronger piece."""
    from outflank.stratego import Rank

    attacker, defender = game[move.source], game[move.target]
    if not (attacker and defender and defender.revealed):
        return False
    return Rank.MAJOR <= (attacker.rank or 0) < (defender.rank or 0)


def _opens_flag(game: "Game", move: "Move") -> bool:
    """Tell whether a quiet move lets a neighbour or a shown Scout take the Flag."""
    from outflank.stratego import Rank, rules

    if game[move.target]:
        return False
    (after := game.copy()).push(move)
    ranks, board = after.state["rank"], after.state["board"]
    return any(
        after.state["shown"][board[source]] or rules.APART[source, target] == 1
        for source, target in after.legal_moves
        if board[target] != rules.NOBODY and ranks[board[target]] == Rank.FLAG
    )
