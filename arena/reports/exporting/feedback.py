"""One tournament's feedback for each entrant. It holds what is public, and of the rest only what is theirs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from arena.errors import GameError
from arena.rating.result import Result
from arena.reports.bot_report import render_bot_report
from arena.reports.exporting.contest import Stage
from arena.reports.game_rows import packed_row
from arena.reports.overview import game_if_available, overview
from arena.reports.page import EMBEDDED, FRONT_END, assemble_page
from arena.reports.published import embedded_json
from arena.reports.replays import most_steps, replay_data, viewers
from arena.reports.sections import Section, render_sections
from arena.reports.weaknesses import records_by_option
from arena.text import counted, printable

MAX_REPLAYS = 20
MAX_DEBUG_GAMES = 100
_MAX_LISTED = 2_000
_MAX_PICTURES = 6_000
_MAX_REPLAY_BYTES = 5_000_000
_SOLVER_POSITIONS = 200
_WHY_UNRANKED = {
    "absent": "No bot was entered.",
    "withdrawn": "The bot was withdrawn, so its games do not count.",
    "disqualified": "The bot is disqualified, so its games do not count.",
    "excluded": "No upload passed the league's check.",
    "checking": "The upload has yet to be checked.",
    "not played": "The bot has played no game that counts.",
}


class Feedback:
    """Makes each entrant's files for one stage. `warnings` then says what had to be left out."""

    def __init__(self, stage: Stage) -> None:
        self.warnings: set[str] = set()
        self._stage, self._results = stage, stage.results
        self._overview = overview(stage.results, stage.report, stage.summary)
        self._by_option = records_by_option(stage.results, stage.summary)
        self._places = {standing.bot: place for place, standing in enumerate(stage.report.leaderboard.standings)}
        self._game = game_if_available(stage.results)
        self._solver = self._game.solver() if self._game else None
        self._games: dict[str, list[Result]] = defaultdict(list)
        for result in stage.results.results():
            for bot in result.bots:
                self._games[bot].append(result)
        if self._game is None:
            self.warnings.add(f"the game of {stage.name} has changed or is gone, so the pages have no replays")

    def files(self, bot: str) -> dict[str, str]:
        """The text of each file, by name."""
        games = self._games[bot]
        lost = {game.id for game in games if _forfeited(game, bot) or game.ranks[game.bots.index(bot)] > 1}
        losses = self._spread([game for game in games if game.id in lost], bot)
        others = self._spread([game for game in games if game.id not in lost], bot)
        files = {"index.html": self._page(bot, losses, others), "report.txt": self._report(bot)}
        if debug_output := "\n".join(self._debug_output(bot, [*losses, *others])):
            files["debug-output.txt"] = debug_output
        return files

    def _spread(self, games: Sequence[Result], bot: str) -> list[Result]:
        """The examples of its forfeits, then a game against each opponent in turn, the lowest in rank first."""
        examples = {game.id for kind in self._stage.summary.forfeit_examples[bot].values() for game in kind}
        by_opponent: dict[int, list[Result]] = defaultdict(list)
        for game in games:
            by_opponent[min(self._places[other] for other in game.bots if other != bot)].append(game)
        queues = [by_opponent[place] for place in sorted(by_opponent, reverse=True)]
        in_turn = [game for turn in zip_longest(*queues) for game in turn if game]
        return sorted(in_turn, key=lambda game: game.id not in examples)

    def _page(self, bot: str, losses: Sequence[Result], others: Sequence[Result]) -> str:
        replays = list(self._replays(losses, bot))
        listed = [*losses, *others][:_MAX_LISTED]
        rows = [packed_row(one, self._places) for one in listed]
        details = [
            one if place == self._places.get(bot) else one | {"forfeits": list(map(_without_examples, one["forfeits"]))}
            for place, one in enumerate(self._overview["bots"])
        ]
        sample = (
            f"This file lists {counted(len(listed), 'game')} of {bot}, and replays {len(replays):,} of its "
            f"{counted(len(losses), 'loss', 'losses')}."
        )
        pages = self._overview | {"bots": details}
        has_page = bot in (*self._places, *pages["disqualified"], *(one["bot"] for one in pages["excluded"]))
        data = {"overview": pages, "games": rows, "bot": bot if has_page else None, "sample": sample}
        text = embedded_json(data | {"marks": ""}).removesuffix("}") + f',"replays":[{",".join(replays)}]}}'
        files = [*FRONT_END, *(self._game.view_files if self._game else ()), EMBEDDED]
        return assemble_page(self._stage.report, files, text)

    def _replays(self, losses: Sequence[Result], bot: str) -> Iterator[str]:
        pictures, room = _MAX_PICTURES, _MAX_REPLAY_BYTES
        for loss in losses[:MAX_REPLAYS]:
            if self._game is None or pictures <= 0 or room <= 0:
                return
            record = self._results.record(loss.id)
            moves = [move.move for move in record.moves]
            try:
                review = self._solver.review(record.options, moves, _SOLVER_POSITIONS) if self._solver else None
                data = replay_data(self._game, record, review, stored=False)
            except GameError as bug:
                self.warnings.add(f"some games of {self._stage.name} could not be replayed: {bug}".partition("\n")[0])
                return
            for player in data["players"]:
                if player["forfeit"] and player["bot"] != bot:
                    player["forfeit"]["hint"] = ""
            yield (text := embedded_json(data))
            pictures -= most_steps(record) * len(viewers(self._game, record))
            room -= len(text)

    def _report(self, bot: str) -> str:
        stage, report = self._stage, self._stage.report
        if bot in stage.standings or any(one.bot == bot for one in report.excluded):
            by_option = self._by_option[bot] if bot in stage.standings else ()
            text = render_bot_report(self._results, report, bot, "table", by_option, for_entrant=True)
        else:
            why = Section(f"{bot} in {stage.name}", sentences=[_WHY_UNRANKED[stage.statuses[bot]]])
            text = render_sections([why], "table")
        if verdict := stage.failed_checks.get(bot):
            text += "\n" + render_sections([Section("The last upload failed its check", quote=verdict)], "table")
        return text

    def _debug_output(self, bot: str, games: Sequence[Result]) -> Iterator[str]:
        found = False
        for game in games[:MAX_DEBUG_GAMES]:
            number = game.bots.index(bot)
            seat = self._results.record(game.id).players[number]
            if seat.debug_output or seat.forfeit:
                found = True
                seats = printable(", ".join(game.bots))
                yield f"=== Game {game.id}: {seats}. Your seat is {number}, and your rank {seat.rank}."
                if seat.forfeit:
                    yield printable(f"Forfeit ({seat.forfeit.reason}): {seat.forfeit.detail}", lines=True)
                yield printable(seat.debug_output, lines=True).rstrip("\n") + "\n"
        if found and len(games) > MAX_DEBUG_GAMES:
            yield f"This is from {MAX_DEBUG_GAMES} of {len(games):,} games, with the losses first.\n"


def _forfeited(game: Result, bot: str) -> bool:
    return bool(game.forfeits and game.forfeits[game.bots.index(bot)])


def _without_examples(forfeits: dict[str, Any]) -> dict[str, Any]:
    return forfeits | {"examples": []}
