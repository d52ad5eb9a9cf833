"""Stratego games with known armies, put straight into a server's store."""

import random
from itertools import combinations, cycle, islice

from outflank.store import Origin, SavedGame, Session, Stint, Store
from outflank.stratego import Game, Setup
from outflank.stratego.formats import Record
from outflank.web.fields import SeatChoice
from outflank.web.games.credit import take_seats

LINE = "BFB3B3B34B 4545B67683 2537S84756 62M2229222"
"""Its front row is a Captain, a Scout, the Marshal, three Scouts, the General and three Scouts."""
WALLED_IN = "F233333444 4555566667 7788S9M222 BB22BB22BB"
"""Its six Bombs close the three lanes."""


def save(server, game, red, blue):
    """Store a game between two specs, of which None is a person, and return its id."""
    seats = take_seats("stratego", [SeatChoice(player=red), SeatChoice(player=blue)])
    store = Store(server.home / "games.sqlite")
    record = Record.of(game, players=(seats[0].name, seats[1].name))
    session = None if record.result else Session(seats, game.ply)
    stints = tuple(Stint(side, 0, seat) for side, seat in enumerate(seats))
    return store.add(SavedGame(record, Origin.PLAYED, session, stints, seed=1)).id


def random_game(seed, plies):
    rng, game = random.Random(seed), Game(Setup.generate(seed), Setup.generate(seed + 1))
    while game.ply < plies and not game.outcome():
        game.push(rng.choice(game.legal_moves))
    return game


def exchanged(game, side, rng):
    """A side's army, with the ranks of its hidden pieces exchanged in pairs that look alike."""
    hidden = [piece for piece in game.pieces.values() if piece.side is side and not piece.revealed]
    pairs = [(a, b) for a, b in combinations(hidden, 2) if a.moved == b.moved and a.rank != b.rank]
    army = game.setups[side]
    for pair in rng.sample(pairs, 12) + [pair for pair in pairs if pair[0].moved][:1]:
        army = army.swapped(*(99 - piece.origin if side else piece.origin for piece in pair))
    return army


def quiet_game(plies, rules="isf"):
    """A game in which each side shuffles two pieces, far from the enemy's."""
    game = Game(LINE, LINE, rules)
    moves = ["a4-a5", "j7-j6", "b4-b5", "i7-i6", "a5-a4", "j6-j7", "b5-b4", "i6-i7"]
    game.extend(islice(cycle(moves), plies))
    return game
