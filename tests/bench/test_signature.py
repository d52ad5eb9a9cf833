from outflank.bench import Settings, signature


def signatures():
    return [figure for figure in signature.run(Settings()) if "signature" in figure.name]


def test_the_signature_repeats_and_shows_a_change_in_either_engine(monkeypatch):
    first = signatures()
    assert signatures() == first
    monkeypatch.setattr("outflank.othello.champion.engine.MIDGAME_SELECTIVITY", 1)
    monkeypatch.setattr("outflank.stratego.engine.rollout.successive_halving._NOISE", 9.0)
    assert [now.name != was.name for now, was in zip(signatures(), first, strict=True)] == [
        True
    ] * 2
