"""One of our players as a GTP engine."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib.metadata import version
from inspect import signature
from time import perf_counter

from outflank.core.errors import BadInput, IllegalMove, OutflankError
from outflank.core.search import Limit
from outflank.othello.board import Board
from outflank.othello.notation import BLACK, PASS, WHITE, Color, Move
from outflank.othello.roster import OthelloPlayer

_COLORS = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
_COMMAND = re.compile(r"\s*(?:(\d+)\s+)?([^#]*)", re.ASCII)


def serve(
    player: OthelloPlayer, limit: Limit, lines: Iterable[str], say: Callable[[str], None]
) -> None:
    """Answer each of `lines`, until `quit`."""
    player.warm_up()
    session = Session(player, limit)
    for line in lines:
        parts = _COMMAND.match(line)
        assert parts is not None
        if words := parts[2].split():
            try:
                mark, text = "=", session.obey(*words)
            except OutflankError as error:
                mark, text = "?", str(error)
            say(f"{mark}{parts[1] or ''} {text}\n")
            if words == ["quit"]:
                return


class Session:
    """The engine's side of the protocol. A forced pass may be sent, or left for us to infer."""

    def __init__(self, player: OthelloPlayer, limit: Limit) -> None:
        self._player, self._limit = player, limit
        self._boards = [Board()]
        """The board after each command that `undo` can take back."""
        self._rate: tuple[float, int] | None = None
        """The seconds for some number of moves that each clock starts with; 0 is the whole game."""
        self._overtime: tuple[float, int] | None = None
        self._clocks: dict[Color, tuple[float, int]] = {}
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: f"outflank-{player.name}",
            "version": lambda: version("outflank"),
            "list_commands": lambda: "\n".join(self._commands),
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_games": lambda: "Othello",
            "set_game": self._set_game,
            "boardsize": self._boardsize,
            "clear_board": lambda: self._reset(Board()),
            "grhino-setup_board": lambda cells, side: self._reset(Board(f"{cells} {side}")),
            "komi": self._komi,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": self._suggest,
            "undo": self._undo,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "final_score": self._final_score,
            "showboard": self._showboard,
            "quit": lambda: None,
        }

    def obey(self, name: str, *arguments: str) -> str:
        """Return a command's answer, or raise an error whose message is the failure's text."""
        if (command := self._commands.get(name)) is None:
            raise BadInput("unknown command")
        if len(arguments) != len(signature(command).parameters):
            raise BadInput("syntax error")
        return command(*arguments) or ""

    # Setting up

    def _set_game(self, name: str) -> None:
        if name.lower() != "othello":
            raise BadInput("unsupported game")

    def _boardsize(self, size: str) -> None:
        if _number(size) != 8:
            raise BadInput("unacceptable size")
        self._reset(Board())

    def _komi(self, komi: str) -> None:
        _number(komi.removeprefix("-"))  # the protocol forbids refusing one; Othello has none

    def _reset(self, board: Board) -> None:
        self._boards, self._clocks = [board], {}

    # Playing

    def _play(self, color: str, square: str) -> None:
        side = _color(color)
        try:
            board, move = self._turn_of(side), Move(square)
            if board.legal_moves or move is not PASS:
                board.push(move)
        except IllegalMove:
            raise BadInput("illegal move") from None
        self._boards.append(board)

    def _genmove(self, color: str) -> str:
        began = perf_counter()
        move = self._suggest(color)
        self._play(color, move)
        if (clock := self._clock(side := _color(color))) and not clock[1]:
            self._clocks[side] = clock[0] - (perf_counter() - began), 0
        return move

    def _suggest(self, color: str) -> str:
        board, limit = self._turn_of(_color(color)), self._limit
        if board.legal_moves in ((), (PASS,)):
            return PASS
        if clock := self._clock(board.turn):
            seconds, moves = clock
            limit = limit.with_clock(seconds)
            if moves:  # a period of overtime, whose rest is not carried over
                limit = replace(limit.share(moves), clock=None)
        return self._player.choose(board, limit).move

    def _turn_of(self, side: Color) -> Board:
        """Return a copy of the board with `side` to move, after the opponent's forced pass."""
        board = self._boards[-1].copy()
        if board.turn is not side and board.legal_moves:
            if board.legal_moves != (PASS,):
                raise IllegalMove(f"it is {board.turn}'s turn")
            board.push(PASS)
        return board

    def _undo(self) -> None:
        if len(self._boards) == 1:
            raise BadInput("cannot undo")
        self._boards.pop()

    # Clocks

    def _time_settings(self, main: str, period: str, moves: str) -> None:
        seconds, overtime = _number(main), (_number(period), int(_number(moves)))
        unlimited = not overtime[1] and (overtime[0] or not seconds)
        self._rate = None if unlimited else (seconds, 0)
        self._overtime = overtime if all(overtime) else None
        self._clocks = {}

    def _time_left(self, color: str, seconds: str, moves: str) -> None:
        self._clocks[_color(color)] = _number(seconds), int(_number(moves))

    def _clock(self, side: Color) -> tuple[float, int] | None:
        """Return the seconds that `side` has, and how many moves they are for."""
        clock = self._clocks.get(side, self._rate)
        out_of_main_time = clock is not None and clock[0] < 1 and not clock[1]
        return self._overtime if out_of_main_time and self._overtime else clock

    # Looking

    def _final_score(self) -> str:
        if (outcome := self._boards[-1].outcome()) is None:
            raise BadInput("cannot score")
        return "0" if outcome.winner is None else f"{'BW'[outcome.winner]}+{abs(outcome.score)}"

    def _showboard(self) -> str:
        cells = self._boards[-1].position().replace("-", ".")
        rows = (f"{row + 1} {' '.join(cells[8 * row : 8 * row + 8])}" for row in range(8))
        return "\n".join([f"{cells[-1]} to move", "  a b c d e f g h", *rows])


def _color(word: str) -> Color:
    if (color := _COLORS.get(word.lower())) is None:
        raise BadInput("syntax error")
    return color


def _number(word: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", word):
        raise BadInput("syntax error")
    return float(word)
