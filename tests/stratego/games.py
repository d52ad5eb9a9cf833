"""Games to test on."""

import random

from outflank.stratego import BLUE, Game, Setup, Square


def study(red, blue, rules="isf"):
    """Set up a few pieces, given as "Fa1 Ma4"."""
    setups = []
    for side, pieces in enumerate((red, blue)):
        line = ["."] * 40
        for piece in pieces.split():
            square = Square.parse(piece[1:])
            line[99 - square if side else square] = piece[0]
        setups.append(Setup("".join(line)))
    return Game(*setups, rules)


def played(game, moves):
    game.extend(moves.split())
    return game


def random_game(seed, moves, army="classic", rules="isf"):
    """Play random moves that lean towards attacks, and stop before the game ends."""
    rng = random.Random(seed)
    game = Game(Setup.generate(2 * seed, army), Setup.generate(2 * seed + 1, army), rules)
    while game.ply < moves:
        forward = 1 - 2 * game.turn
        legal = game.legal_moves
        weights = [4 if forward * (move.target - move.source) >= 10 else 1 for move in legal]
        game.push(rng.choices(legal, weights)[0])
        if game.outcome():
            game.pop()
            break
    return game


def with_secrets_exchanged(game, rng):
    """Replay a game with Blue's hidden ranks dealt afresh, the moved and the unmoved apart."""
    line = list(str(game.blue))
    for moved in (False, True):
        places = [
            99 - piece.origin
            for piece in game.pieces.values()
            if piece.side is BLUE and not piece.revealed and piece.moved == moved
        ]
        for place, letter in zip(
            places, rng.sample([line[at] for at in places], len(places)), strict=True
        ):
            line[place] = letter
    twin = Game(game.red, Setup("".join(line)))
    twin.extend(game.moves)
    return twin
