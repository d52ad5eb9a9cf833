"""Stratego's PGN, which is outflank's own: the one format that holds all of a record."""

import re

from outflank.core.errors import BadInput
from outflank.core.files import Unsupported
from outflank.core.files.pgn import Pgn
from outflank.stratego.diagram import Diagram
from outflank.stratego.formats import movetext
from outflank.stratego.formats.record import Record, Start, start_of, unlimited
from outflank.stratego.rule_sets import Rules
from outflank.stratego.setup import squares_in

_MARK = re.compile(
    r'^\W*\[(?:Game\s+.Stratego|(?:Red|Blue)Setup\s|Position\s+.[^"\n]*[rb][F?])',
    re.IGNORECASE | re.MULTILINE,
)
_IMPLIED = unlimited("isf")


class _StrategoPgn(Pgn[Record]):
    record = Record
    notation = movetext.NOTATION
    start_tags = "Game", "RedSetup", "BlueSetup", "Position", "Rules"

    def recognises(self, head: str) -> object:
        return _MARK.search(head)

    def read_game(self, tags: dict[str, str], text: str) -> tuple[Record, str]:
        rules = Rules.parse(tags.pop("Rules")) if "Rules" in tags else _IMPLIED
        game = tags.pop("Game", "")
        if "RedSetup" in tags and "BlueSetup" in tags:
            red, blue = squares_in(tags.pop("RedSetup")), squares_in(tags.pop("BlueSetup"))
            start = start_of(red, blue, rules, custom=True)
        elif "Position" in tags:
            start = Start.of(Diagram.parse(tags.pop("Position")), rules)
        elif "Black" in tags and game.lower() != "stratego":
            raise Unsupported("it is not a game of Stratego, as the others are")
        else:
            raise BadInput("a game of Stratego has the tags RedSetup and BlueSetup, or Position")
        return movetext.read_game(start, text)

    def write_start(self, record: Record) -> dict[str, str]:
        if record.army:
            record.position()  # which refuses it
        tags = {"Game": "Stratego"} | (
            {"Rules": str(record.rules)} if record.rules != _IMPLIED else {}
        )
        if not record.setups:
            return tags | {"Position": str(record.start.pieces)}
        return tags | {"RedSetup": str(record.setups[0]), "BlueSetup": str(record.setups[1])}


FORMAT = _StrategoPgn().format()
