"""Connects a game in Python to Skirmish. It is this one file. docs/traces.md is the guide.

    for run in runs("duel", tick_ms=50, game={"orc_hp": 30}):
        world = World(run.seed, run.game["orc_hp"])
        while not world.winner and run.next_tick():
            world.step(run.inputs(keys_pressed()))
            run.unit("orc", faction="horde", position=world.orc.position, hp=world.orc.hp)
        run.end(world.winner)

If Skirmish has started the game, the loop has a run for each request. Otherwise it has one, which
is recorded if the environment variable SKIRMISH_RECORD names a file.
"""

from __future__ import annotations

import itertools
import json
import os
import random
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, Iterable, Iterator, TextIO


def _plain(value: Any) -> Any:
    """Makes JSON of NumPy's arrays and numbers, and of vectors such as pygame's."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


def _as_read_back(value: Any) -> Any:
    """The game must see the same values while it is recorded as when it is played again."""
    return json.loads(json.dumps(value, default=_plain))


def _new_recording(name: str) -> TextIO:
    """Never replaces a recording: after play.jsonl comes play-2.jsonl."""
    first = Path(name)
    first.parent.mkdir(parents=True, exist_ok=True)
    later = (first.with_name(f"{first.stem}-{n}{first.suffix}") for n in itertools.count(2))
    free = next(path for path in itertools.chain([first], later) if not path.exists())
    return free.open("x", encoding="utf-8")


class Run:
    """One run. Take all randomness from `seed`, and the game's settings from `game`."""

    def __init__(self, header: dict[str, Any], request: dict[str, Any], out: TextIO | None):
        self.seed: int = request["seed"]
        self.game: dict[str, Any] = _as_read_back(header.get("game", {}))
        unknown = request.get("game", {}).keys() - self.game.keys()
        if unknown and "game" in header:
            raise ValueError(f"the game has no setting {sorted(unknown)}, only {sorted(self.game)}")
        self.game.update(request.get("game", {}))
        self.request = request
        self.tick = -1
        self._out = out
        self._asked_at: int | None = None
        self._given: dict[int, list[Any]] = defaultdict(list)
        for line in request.get("inputs", []):
            self._given[line["tick"]].append(line["input"])
        self._write({**header, "seed": self.seed, "game": self.game})

    def next_tick(self) -> bool:
        """Begins a tick. Returns False if the run has had all its ticks."""
        if self._out:
            self._out.flush()  # A crash then loses only its own tick.
        if self.tick + 1 == self.request.get("ticks"):
            return False
        self.tick += 1
        return True

    def inputs(self, live: Iterable[Any]) -> list[Any]:
        """Returns this tick's inputs: Skirmish's if it runs the game, and else the live ones."""
        if self.tick < 0 or self._asked_at == self.tick:
            raise RuntimeError("call inputs() once after each next_tick(), for all players")
        self._asked_at = self.tick
        if "trace" in self.request:
            return self._given.pop(self.tick, [])
        inputs: list[Any] = _as_read_back(list(live))
        for one in inputs:
            self._write({"tick": self.tick, "input": one})
        return inputs

    def unit(self, unit: str | int, **fields: Any) -> None:
        """Writes a unit's fields. It does no harm to repeat those that have not changed."""
        self._write({"tick": max(self.tick, 0), "unit": unit, **fields})

    def event(
        self,
        unit: str | int,
        event: str,
        target: str | int | None = None,
        value: float = 0,
        detail: str | None = None,
    ) -> None:
        """Writes an event, such as a "hit", a "heal" or a "death"."""
        self.unit(unit, event=event, target=target, value=value, detail=detail)

    def end(self, winner: str | None = None, metrics: dict[str, float] | None = None) -> None:
        """Ends the run. The winner is a faction, and a metric has a name like "party.gold"."""
        self._write({"end": self.tick + 1, "winner": winner, "metrics": metrics})
        if self._out:
            self._out.close()
            self._out = None

    def _write(self, line: dict[str, Any]) -> None:
        if self._out:
            self._out.write(json.dumps(line, separators=(",", ":"), default=_plain) + "\n")


def runs(scenario: str, seed: int | None = None, **header: Any) -> Iterator[Run]:
    """Yields each run that the game is to play.

    `seed` is for a run that Skirmish has not asked for, and is random by default. The other
    keywords go in the trace's header, such as `tick_ms`, `up`, and `game` for the default settings.
    """

    def play(request: dict[str, Any], out: TextIO | None) -> Iterator[Run]:
        run = Run({"scenario": scenario, **header}, request, out)
        yield run
        run.end()

    if "SKIRMISH_REQUEST" in os.environ:
        for request in map(json.loads, sys.stdin.buffer):
            yield from play(request, open(request["trace"], "w", encoding="utf-8"))
    else:
        name = os.environ.get("SKIRMISH_RECORD")
        seed = random.SystemRandom().getrandbits(31) if seed is None else seed
        yield from play({"seed": seed}, _new_recording(name) if name else None)
