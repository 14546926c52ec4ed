"""`results`: finds what a tournament or a championship has stored."""

from pathlib import Path

from arena.api.arguments import PathArgument, read_word
from arena.api.calls import api_call
from arena.api.championships import ChampionshipResults
from arena.api.stored import StoredResults
from arena.config.load import output_folder
from arena.store.reader import open_results
from arena.tournament.championship import check_has_begun, find_championship


def results(path: PathArgument) -> StoredResults:
    """The results of a tournament's or a championship's file or output folder, finished or still being played."""
    with api_call():
        given = Path(read_word("the results", path))
        if index := find_championship(given):
            check_has_begun(index)
            return ChampionshipResults(index)
        folder = output_folder(given)
        open_results(folder).close()
        return StoredResults(folder)
