"""New puzzles, from positions of self-play that are cut down to a few pieces."""

import random
from collections.abc import Iterator
from contextlib import suppress

from outflank.core.arguments import checked
from outflank.core.errors import IllegalMove
from outflank.core.search import Control
from outflank.stratego.diagram import Diagram, Placed
from outflank.stratego.game import Game
from outflank.stratego.pieces import BLUE, RED, SIDES, Move, Rank
from outflank.stratego.puzzles.puzzle import Puzzle, at_a_glance
from outflank.stratego.roster import player
from outflank.stratego.rules import APART

_ARMIES = "barrage", "classic"
_DRIFTING = 60
"""Moves without a battle, after which a game is left."""
_ENDINGS_A_GAME = 150
_MOVERS = 1, 1, 1, 2, 2, 3
_HIDDEN = 0, 0, 2, 3


@checked
def generate(seed: int | None = None, control: Control | None = None) -> Iterator[Puzzle]:
    """Yield puzzles of two moves or more without end.

    Short races are by far the commonest, so a game gives one puzzle a theme, of any length.
    """
    rng = random.Random(seed)
    bot = player("medium", seed=rng.getrandbits(63))
    while not (control and control.cancelled):
        army = rng.choice(_ARMIES)
        game = Game(bot.setup(RED, army), bot.setup(BLUE, army))
        while not game.outcome() and game.quiet_moves < _DRIFTING:
            game.push(bot.choose(game.view(game.turn)).move)
        plies = rng.choices(range(game.ply // 2, game.ply), k=_ENDINGS_A_GAME)
        endings = (_ending(game.at(ply), rng) for ply in plies if ply)
        tried = (at_a_glance(it.view(it.turn)) for it in endings if not it.outcome())
        kinds = {(it.themes[0], it.moves): it for it in tried if it and it.moves > 1}
        shuffled = rng.sample(list(kinds.values()), len(kinds))
        yield from {puzzle.themes[0]: puzzle for puzzle in shuffled}.values()


def _ending(game: Game, rng: random.Random) -> Game:
    """Keep the Bombs, the Flags and a few pieces near the last move, with most ranks shown."""
    placed, focus = Diagram.of(game).pieces, game.moves[-1].target
    duel = rng.sample([Rank.SPY, Rank.MARSHAL], 2) if rng.random() < 1 / 3 else None
    pieces: list[Placed] = []
    for side in SIDES:
        own = sorted((it for it in placed if it.side is side), key=lambda it: APART[it[0], focus])
        movers = [it for it in own if it.rank and it.rank.movable][: rng.choice(_MOVERS)]
        if duel and all(it.rank is not duel[side] for it in movers):
            movers[0] = movers[0]._replace(rank=duel[side])
        kept = movers + [it for it in own if it.rank in (Rank.BOMB, Rank.FLAG)]
        unshown = [it for it in kept if not it.shown]
        hidden = rng.sample(unshown, min(len(unshown), rng.choice(_HIDDEN)))
        pieces += [it._replace(shown=it not in hidden) for it in kept]
    ending = Game.from_diagram(Diagram(tuple(sorted(pieces)), game.turn))
    if rng.random() < 1 / 2:
        _shuttle(ending, rng)
    return ending


def _shuttle(game: Game, rng: random.Random) -> None:
    """Step back and forth with both sides, until the first has used up the two-square rule."""
    for _ in range(2):
        steps = [it for it in game.legal_moves if APART[it] == 1 and not game[it.target]]
        if not steps:
            return
        game.push(rng.choice(steps))
    first, second = game.moves
    with suppress(IllegalMove):
        game.extend([Move(first.target, first.source), Move(second.target, second.source), first])
