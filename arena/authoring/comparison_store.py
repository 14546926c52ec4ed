"""Keeps a comparison's games in an ordinary store, and gives them back to a run that continues it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from arena.authoring.comparison import Comparison, ComparisonResult
from arena.authoring.output import read_comparison, terms_of
from arena.games.stored_rules import cache_game_file
from arena.rating.result import Result
from arena.referee.record import Record
from arena.runners.job import FinishedJob
from arena.runners.run import Run
from arena.runners.runner import Runner
from arena.store.create import create_store
from arena.store.database import FILE
from arena.store.metadata import BotInfo, ComparisonInfo, TournamentMetadata
from arena.store.reader import Results
from arena.store.writer import Store
from arena.tournament.coordinator import with_guards
from arena.tournament.resume import next_metadata

_FORMAT = "comparison"
_SAVE_SECONDS = 0.25
_ALL_ROUNDS = 2**62


@dataclass(frozen=True, slots=True)
class _StoredGame:
    results: Results
    stored: Result

    def result(self) -> Result:
        return self.stored

    def record(self) -> Record:
        return self.results.record(self.stored.id)


class ComparisonStore:
    """The store in a locked `folder`, which holds this very comparison or none.

    Every finished game is stored. Those that count are the ones that the verdict rests on.
    """

    def __init__(self, folder: Path, run: Run, runner: Runner, comparison: Comparison, seed: int) -> None:
        self._runner, self._comparison, self._seed = runner, comparison, seed
        self._unsaved: list[FinishedJob] = []
        self._save_at = 0.0
        self._sandbox = run.config.sandbox
        cache_game_file(run.config.game, run.config.game_spec)
        if stored := read_comparison(folder):
            self._metadata = replace(stored.metadata, game_spec=run.config.game_spec)
        else:
            self._metadata = _first_metadata(run, comparison)
            create_store(folder, self._metadata, seed, seed_drawn=False)
        self._store = Store(folder / FILE)

    def games(self) -> Iterator[_StoredGame]:
        """Every stored game, whether it counted or not."""
        bots = self._comparison.new, self._comparison.old
        self._store.add_bots(bots)
        self._store.note_reuse(bots)
        results = self._store.results(replace(self._metadata, rounds=_ALL_ROUNDS))
        return (_StoredGame(results, result) for result in results.results(void=True))

    def add(self, games: Sequence[FinishedJob]) -> None:
        """Store games within a moment."""
        self._unsaved += games
        if self._unsaved and time.monotonic() > self._save_at:
            self.save()

    def save(self) -> None:
        """Store the games that wait, and then the verdict so far."""
        if games := self._unsaved:
            metadata = replace(with_guards(self._metadata, self._runner.guards), sandbox=self._sandbox)
            if metadata != self._metadata:
                self._write(metadata)
            self._store.add_games((job.setup, job.versions, packed) for job, packed in games)
            self._unsaved = []
        result, over = self._comparison.result(self._seed), self._comparison.over
        assert self._metadata.comparison
        info = self._metadata.comparison._replace(findings=_findings(result, over))
        planned = result.games if over else 0
        self._write(replace(self._metadata, rounds=result.games // 2, planned=planned, complete=over, comparison=info))
        self._save_at = time.monotonic() + _SAVE_SECONDS

    def close(self) -> None:
        self._store.close()

    def _write(self, metadata: TournamentMetadata) -> None:
        self._store.write_metadata(metadata)
        self._metadata = metadata


def _first_metadata(run: Run, comparison: Comparison) -> TournamentMetadata:
    new, old = comparison.new, comparison.old
    snapshots = [run.snapshots[new.name], run.snapshots[old.name]]
    bots = [BotInfo(bot.name, bot.version, run.snapshots[bot.name].language_name, bot.reuse) for bot in (new, old)]
    return replace(
        next_metadata(run.config, None, [new, old]),
        name=f"{new.name} against {old.name}",
        format=_FORMAT,
        rounds=0,
        budget=None,
        top=None,
        challengers=(),
        sampled=False,
        anchor={},
        bots=tuple(sorted(bots)),
        grants={one.version: one.grants.public() for one in snapshots if one.grants},
        bot_settings={one.version: one.settings for one in snapshots if one.settings},
        comparison=ComparisonInfo(terms_of(run.config), []),
    )


def _findings(result: ComparisonResult, over: bool) -> list[str]:
    if not over:
        return [f"The comparison has no verdict yet, after {result.progress}."]
    findings = [f"Verdict on {result.new.name}: {result.verdict}. {result.elo_text}.", " ".join(result.reasons)]
    if result.rule.sequential and result.verdict != "undecided":
        findings.append("Play stopped as soon as there was a verdict, so the figures may overstate the difference.")
    return findings
