from outflank.web.engines import Pool


def borrow(pool, seat, spec="random"):
    with pool.lend(seat, "othello", spec, None) as player:
        return player


def test_a_seat_keeps_its_player_until_newer_games_crowd_it_out():
    pool = Pool(2)
    first, second = borrow(pool, 1), borrow(pool, 2)
    assert borrow(pool, 1) is first is not second

    assert borrow(pool, 1, "greedy").name == "greedy"
    assert borrow(pool, 1) is first
    assert borrow(pool, 2) is not second


def test_two_requests_for_one_seat_do_not_wait_for_each_other():
    pool = Pool(2)
    with pool.lend(1, "othello", "random", None) as busy:
        assert borrow(pool, 1) is not busy
    assert borrow(pool, 1) is busy
