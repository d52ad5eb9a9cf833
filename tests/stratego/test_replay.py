import re

import pytest

from outflank import stratego
from outflank.core.errors import BadInput
from outflank.stratego import BLUE, RED, Rank
from outflank.stratego.replay import bluffs, replay
from tests.stratego.games import played, random_game, study


def finished(red, blue, moves):
    game = played(study(red, blue), moves)
    game.resign(BLUE)
    return game


@pytest.mark.parametrize(("chaser", "other", "count"), [("3", "M", 1), ("M", "3", 0)])
def test_scaring_a_piece_off_is_a_bluff_only_for_a_weaker_one(chaser, other, count):
    red = f"Fa1 {chaser}e4 {other}b1 9c1"
    game = finished(red, "Fj10 7e7 2a10", "e4-e5 a10-a9 e5-e6 e7-e8 e6-e7 e8-e9")
    texts = [bluff.text for bluff in replay(game, stratego.player("medium"), BLUE).bluffs]
    told = "Blue's Major ran from the Miner on e6, 67% sure of losing"
    assert texts == [told] * count


def test_a_bluff_names_a_rank_only_where_the_read_puts_it_first():
    bot, named = stratego.player("hard"), []
    for seed in range(6):
        game = random_game(seed, 300)
        game.resign(RED)
        for bluff in bluffs(game, bot, BLUE):
            read = bot.read(game.at(bluff.ply).view(BLUE))[bluff.square]
            named.append(re.search(r"taking it for a (\w+)", bluff.text))
            assert named[-1] is None or named[-1][1] == max(read, key=read.get).title
            assert bluff.text.startswith("Blue's ")
    assert any(named)
    assert not all(named)


def test_a_strong_piece_that_was_attacked_as_a_weak_one_is_a_bluff():
    game = finished("Fa1 Me4 3b1 3c1 4d1", "Fj10 7e7 2a10", "e4-e5 e7-e6 b1-b2 e6-e5")
    bot = stratego.player("medium")
    result = replay(game, bot, BLUE)
    assert [bluff[:4] for bluff in result.bluffs] == [(3, 44, Rank.MARSHAL, Rank.MINER)]
    assert result.reads == [bot.read(game.at(ply).view(BLUE)) for ply in range(5)]
    assert replay(game, bot, "blue") == result


def test_a_live_game_has_no_replay():
    with pytest.raises(BadInput, match="must be over"):
        replay(study("Fa1 Me4", "Fj10 7e7"), stratego.player("medium"), RED)
