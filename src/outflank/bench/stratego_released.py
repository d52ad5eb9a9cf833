"""A player's score against itself in another version of outflank, each with its own armies.

`--peer released=COMMAND` starts a Python that has that version. `--peer player=SPEC` picks another
player than Master, `--peer time=SECONDS` replaces the node limit, and `--peer classic=N`,
`barrage=N` and `duel=N` say how many games to play.
"""

import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

from outflank.bench import Figure, Settings
from outflank.bench._stratego_games import MASTER, points
from outflank.core.errors import BadInput
from outflank.core.search import Limit

GAMES = {"classic": 100, "barrage": 200, "duel": 200}
LIMIT = Limit(nodes=20_000)

# The other version keeps a game of its own, and answers each line with one.
_RIVAL = """
import sys
from outflank import Limit, stratego

player = stratego.player({spec!r}, seed=2)
for line in sys.stdin:
    verb, *words = line.split()
    answer = ""
    if verb == "setup":
        answer = player.setup(stratego.RED, *words)
    elif verb == "start":
        game = stratego.Game(*words)
    elif verb == "push":
        game.push(*words)
    else:
        answer = player.choose(game.view(game.turn), {limit!r}).move
    print(answer, flush=True)
"""


def run(settings: Settings) -> Iterator[Figure]:
    """Yield the score with each army, playing Red and Blue in turn."""
    from outflank import stratego

    if "released" not in (peers := settings.peers):
        return
    try:
        limit = Limit(time=float(peers["time"])) if "time" in peers else LIMIT
        games = {army: int(peers.get(army, count)) for army, count in GAMES.items()}
    except ValueError as error:
        raise BadInput(f"--peer time and each army's games must be numbers: {error}") from None
    player = stratego.player(spec := peers.get("player", MASTER), seed=1)
    python = shlex.split(peers["released"], posix=sys.platform != "win32")
    command, pipe = [*python, "-c", _RIVAL.format(spec=spec, limit=limit)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as rival:
        for army, count in games.items():
            results: Counter[float] = Counter()
            for number in range(count):
                side = stratego.Side(number % 2)
                setups = str(player.setup(side, army)), _ask(rival, "setup", army)
                game = stratego.Game(setups[side], setups[side.opponent])
                _ask(rival, "start", *game.setups)
                while not game.outcome():
                    if game.turn is side:
                        game.push(player.choose(game.view(side), limit).move)
                    else:
                        game.push(_ask(rival, "choose"))
                    _ask(rival, "push", game.latest_turns(1)[0].move)
                results[points(game, side)] += 1
            if results:
                score = 100 * (results[1] + results[0.5] / 2) / count
                yield Figure(f"{army}: {results[1]}–{results[0.5]}–{results[0]}", score, "%")


def _ask(rival: "subprocess.Popen[str]", *words: object) -> str:
    print(*words, file=rival.stdin, flush=True)
    if not (answer := rival.stdout and rival.stdout.readline()):
        raise BadInput("the Python of --peer released stopped: it needs outflank installed")
    return answer.strip()
