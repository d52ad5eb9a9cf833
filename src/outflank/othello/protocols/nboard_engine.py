"""One of our players as an NBoard engine."""

import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from queue import SimpleQueue
from time import perf_counter

from outflank.core.errors import BadInput, IllegalMove, OutflankError, excerpt
from outflank.core.search import Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.classic.scale import WIN
from outflank.othello.formats import ggf
from outflank.othello.formats.results import number_in
from outflank.othello.notation import BLACK, PASS, Move
from outflank.othello.roster import OthelloPlayer
from outflank.othello.rules import MAX_MOVES

LAST_WORK_SECONDS = 0.5
"""How long a search may go on after `quit`, so that a piped script still gets its answer."""
QUIET_SECONDS = 0.3
"""A hint that takes no longer than this gives only its final lines."""

_CLOCK = re.compile(r"\bT([IBW])\[((?:\d{1,6}:){0,2}\d{1,6})")
_TIMED_MOVE = re.compile(r"\b([BW])\[[^\[\]/]*+/[^\[\]/]*+/([^\[\]]*+)\]")


def serve(
    player: OthelloPlayer, limit: Limit, lines: Iterable[str], say: Callable[[str], None]
) -> None:
    """Obey `lines` in order. Another thread reads ahead, so that `ping` can stop a search."""
    commands: SimpleQueue[tuple[str, Control] | None] = SimpleQueue()

    def read_ahead() -> None:
        control = Control()
        try:
            for line in lines:
                word = line.split(maxsplit=1)[:1]
                if word == ["quit"]:
                    break
                if word == ["ping"]:
                    control.cancel()
                    control = Control()
                commands.put((line, control))
        finally:
            commands.put(None)
            if not finished.wait(LAST_WORK_SECONDS):
                control.cancel()

    player.warm_up()
    session, finished = Session(player, limit, say), threading.Event()
    threading.Thread(target=read_ahead, daemon=True).start()
    for line, control in iter(commands.get, None):
        session.obey(line, control)
    finished.set()


class Session:
    """The engine's side of the protocol."""

    def __init__(self, player: OthelloPlayer, limit: Limit, say: Callable[[str], None]) -> None:
        self._player, self._limit, self._say = player, limit, say
        self._board = Board()
        self._clocks: dict[int, float] = {}
        """The seconds left to each side that has a clock."""

    def obey(self, line: str, control: Control) -> None:
        """Carry out one line. An unknown one is ignored, and a bad one gets a `status`."""
        try:
            match line.split():
                case ["set", "depth", depth, *_]:
                    self._limit = replace(self._limit, depth=min(_count(depth), MAX_MOVES))
                    self._say(f"set myname outflank-{self._player.name}")
                case ["set", "game", *words]:
                    self._set_game(" ".join(words))
                case ["move", item, *_]:
                    self._move(item)
                case ["go", *_]:
                    self._go(control)
                case ["hint", *words]:
                    self._hint(_count(words[0]) if words else 1, control)
                case ["analyze", *_]:
                    self._analyze(control)
                case ["ping", *words]:
                    self._say(" ".join(["pong", *words[:1]]))
                case ["learn", *_]:
                    self._say("learned")
        except OutflankError as error:
            self._say(f"status Error: {error}")

    def _set_game(self, text: str) -> None:
        self._board, self._clocks = ggf.parse_game(text).board(), {}
        for whose, clock in _CLOCK.findall(text):
            if seconds := sum(int(n) * 60**at for at, n in enumerate(reversed(clock.split(":")))):
                self._clocks |= dict.fromkeys({"I": (0, 1), "B": (0,), "W": (1,)}[whose], seconds)
        for letter, seconds in _TIMED_MOVE.findall(text):
            self._charge("BW".index(letter), seconds)

    def _move(self, item: str) -> None:
        move, _, seconds, *_ = *item.split("/"), "", ""
        if self._board.legal_moves or Move(move) is not PASS:  # a finished game may end in a pass
            try:
                self._board.extend([move])
            except IllegalMove as error:  # its number would count from this move, not the first
                raise IllegalMove(str(error).removeprefix("move 1: ")) from None
            self._charge(self._board.turn.opponent, seconds)

    def _charge(self, side: int, seconds: str) -> None:
        if side in self._clocks:
            self._clocks[side] -= number_in(seconds) or 0

    def _go(self, control: Control) -> None:
        board, limit, began = self._board, self._limit, perf_counter()
        if board.legal_moves in ((), (PASS,)):
            self._say("=== PA")
            return
        if board.turn in self._clocks:
            limit = limit.with_clock(self._clocks[board.turn])
        choice = self._player.choose(board, limit, control)
        seconds = perf_counter() - began
        score = "" if choice.score is None else f"{_discs(choice):.2f}"
        self._say(f"nodestats {choice.nodes} {seconds:.3f}")
        self._say(f"=== {_word(choice.move)}/{score}/{seconds:.3f}")

    def _hint(self, count: int, control: Control) -> None:
        if not self._board.legal_moves:
            self._say("status The game is over")
            return
        hints = _Hints(count, len(self._board.legal_moves), self._say)
        self._say("status Thinking")
        reporting = Control(hints.hear)
        with control.on_cancel(reporting.cancel):
            if count == 1:
                choices = [self._player.choose(self._board, self._limit, reporting)]
            else:
                choices = self._player.rank(self._board, self._limit, reporting)
        hints.show(choices)
        self._say("status")

    def _analyze(self, control: Control) -> None:
        """Score each position for Black, as the GUI's graph has it, from the last to the first."""
        self._say("status Analyzing")
        for ply in range(len(self._board.moves), -1, -1):
            board = self._board.at(ply)
            if outcome := board.outcome():
                score = float(outcome.score)
            else:
                for_mover = _discs(self._player.choose(board, self._limit, control))
                score = for_mover if board.turn is BLACK else 0 - for_mover
            if control.cancelled:
                break
            self._say(f"analysis {ply} {score:.2f}")
        self._say("status")


class _Hints:
    """Sends the best few lines as whole sets, each under one depth.

    When a line's depth differs from that of the line before, the GUI deletes every hint that is not
    at that earlier depth. And a move that was sent once stays in the set, or the GUI would go on
    showing its old score.
    """

    def __init__(self, count: int, legal_moves: int, say: Callable[[str], None]) -> None:
        self._count, self._say = count, say
        self._pass_size = 1 if count == 1 else legal_moves
        self._this_pass: list[Choice[Move]] = []
        self._last_pass: list[Choice[Move]] = []
        self._sent: dict[Move, str] = {}
        self._quiet_until = perf_counter() + QUIET_SECONDS

    def hear(self, choice: Choice[Move]) -> None:
        self._this_pass.append(choice)
        if len(self._this_pass) == self._pass_size:
            self._last_pass, self._this_pass = self._this_pass, []
        if self._last_pass and perf_counter() > self._quiet_until:
            self.show(sorted(self._last_pass, key=_discs, reverse=True))

    def show(self, best_first: list[Choice[Move]]) -> None:
        best, others = best_first[: self._count], best_first[self._count :]
        hints = best + [choice for choice in others if choice.move in self._sent]
        # A limit may stop a pass half way. The set is then as deep as its shallowest line.
        depth = "100%" if all(it.exact for it in hints) else min(it.depth for it in hints)
        lines = {it.move: f"search {_line(it)} {_discs(it):.2f} 0 {depth}" for it in hints}
        if lines != self._sent:
            self._sent = lines
            for line in lines.values():
                self._say(line)


def _count(word: str) -> int:
    if not (word.isdecimal() and len(word) < 10 and int(word)):
        raise BadInput(f"expected a whole number from 1 up, got {excerpt(word)}")
    return int(word)


def _line(choice: Choice[Move]) -> str:
    return "".join(map(_word, choice.pv or [choice.move]))


def _word(move: Move) -> str:
    return "PA" if move is PASS else move.upper()


def _discs(choice: Choice[Move]) -> float:
    """Fit a score to the protocol's scale. Only the champion's estimates really are discs."""
    score = choice.score or 0.0
    if abs(score) >= WIN:
        return score - WIN if score > 0 else score + WIN
    return max(-64, min(64, score))
