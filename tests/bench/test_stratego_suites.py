import sys

import pytest

from outflank.bench import Settings, stratego_exploiters, stratego_released


def test_a_rival_in_another_process_plays_whole_games():
    peers = {"released": sys.executable, "player": "easy", "classic": 0, "barrage": 6, "duel": 0}
    (figure,) = stratego_released.run(Settings(peers=peers))
    wins, draws, losses = map(int, figure.name.removeprefix("barrage: ").split("–"))
    assert wins + draws + losses == 6
    assert figure.value == pytest.approx(100 * (wins + draws / 2) / 6)


def test_the_exploiters_score_is_their_own_and_not_their_victims(monkeypatch):
    monkeypatch.setattr(stratego_exploiters, "GAMES", {"barrage": 4})
    figures = list(stratego_exploiters.run(Settings(peers={"player": "random"})))
    assert len(figures) == 4
    assert sum(it.value for it in figures) / 4 > 70
