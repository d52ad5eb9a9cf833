import pytest

from outflank import BadInput, arena, stratego
from outflank.stratego import formats
from tests.peers import python_command


def play(**options):
    return arena.Contest("stratego", ["random", "random"], seed=1, **options).run().games


def armies(game):
    return game.record.split()[:2]


def test_each_player_brings_one_army_to_both_games_of_a_pair():
    games = play(games=4, max_moves=10)
    assert armies(games[0]) == armies(games[1])[::-1]
    assert len({army for game in games for army in armies(game)}) == 4


def test_armies_from_a_file_stay_put_while_the_players_swap(tmp_path):
    lines = [str(stratego.Setup.generate(seed, "barrage")) for seed in range(5)]
    (file := tmp_path / "setups.txt").write_text("\n".join(lines))
    games = play(games=10, setups=file, max_moves=10)
    assert all(armies(a) == armies(b) for a, b in zip(games[::2], games[1::2], strict=True))
    assert {armies(game)[0] for game in games} == set(lines)


def test_a_file_of_mixed_armies_needs_one_named(tmp_path):
    duel, classic = (str(stratego.Setup.generate(1, army)) for army in ("duel", "classic"))
    (file := tmp_path / "setups.txt").write_text(f"{duel}\n{classic}")
    with pytest.raises(BadInput, match="holds classic and duel armies"):
        play(setups=file)
    assert armies(play(games=2, setups=file, army="duel", max_moves=10)[0]) == [duel, duel]


@pytest.mark.parametrize("rules", ["isf", "gravon", "ucc"])
def test_every_rule_set_keeps_the_draw_limits(rules):
    for result in play(games=2, rules=rules, army="barrage"):
        red, blue, *moves = result.record.split()
        (game := stratego.Game(red, blue, rules)).extend(moves)
        assert str(game.outcome()) == result.reason
    assert all("without a battle" in it.reason for it in play(games=2, rules=rules, max_quiet=1))


def test_saved_games_read_back_with_their_names_and_results(tmp_path):
    results = play(games=8, out=tmp_path, max_moves=600, army="duel", rules="ucc")
    assert {result.points for result in results} == {(1, 0), (0.5, 0.5), (0, 1)}
    for result, saved in zip(results, formats.read(tmp_path / "games.xml"), strict=True):
        assert (saved.red, saved.blue) == result.players
        assert [*map(str, saved.setups), *map(str, saved.moves)] == result.record.split()
        assert result.points[1] == (0.5 if saved.outcome.winner is None else saved.outcome.winner)


@pytest.mark.parametrize("options", [{"setups": "any.txt"}, {"army": "duel"}])
def test_a_ucc_bot_takes_no_other_army(options):
    with pytest.raises(BadInput, match="brings its own classic army"):
        arena.Contest("stratego", [f"ucc:cmd={python_command()}", "random"], **options)
