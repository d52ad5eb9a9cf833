import pytest

from outflank.stratego import RED, Game, formations
from outflank.stratego.engine.belief.history import History, update_history


def history_of(army, seed):
    game, history = Game(*(formations.shuffled(seed + it, army) for it in (0, 99))), History.new()
    update_history(history, game.view(RED).state, game.log)
    return game, history


@pytest.mark.parametrize("seed", range(10))
def test_the_gaps_are_as_the_setup_shows_them(seed):
    game, history = history_of("duel", seed)
    held = {divmod(at, 10) for at, letter in enumerate(game.blue.line) if letter != "."}
    for row, file in held:
        gaps = history.pieces[40 + 10 * row + file].gaps
        sides = len(held & {(row, file - 1), (row, file + 1)})
        assert list(gaps.beside) == [(row - 1, file) in held, sides, (row + 1, file) in held]
        ahead = any((further, file) in held for further in range(row + 1, 4))
        assert gaps.screened == (ahead or file in (2, 3, 6, 7))
        level = [it for at, it in held if at == row]
        closed = (file == 0 or min(level) < file) + (file == 9 or max(level) > file)
        assert gaps.flanked == closed / 2
        assert gaps.rearmost == pytest.approx((row == min(held)[0]) / len(level))
    assert all(history.owners["short"])


def test_a_full_army_has_none():
    history = history_of("classic", 0)[1]
    assert not any(history.pieces["gaps"].tobytes())
    assert not any(history.owners["short"])
