import sys

import numpy as np
import pytest

from outflank.bench import Settings, stratego_exploiters, stratego_released, stratego_win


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


def test_the_calibration_error_weighs_each_bin_alike():
    said, scored = np.array([0.05, 0.05, 0.05, 0.95, 1.0]), np.array([0, 0, 0, 1, 0.5])
    assert stratego_win.calibration_error(said, scored) == pytest.approx((0.05 + 0.225) / 2)


def test_the_fit_to_material_finds_the_score_of_each_lead():
    leads = np.array([[1, 0]] * 4 + [[-1, 0]] * 4 + [[0, 2]] * 2)
    scored = np.array([1, 1, 1, 0, 0, 0, 0, 1, 0.5, 0])
    expected = [0.75] * 4 + [0.25] * 4 + [0.25] * 2
    assert stratego_win.logistic_fit(leads, scored) == pytest.approx(expected, abs=0.001)
