"""`results.db`: its format, its one writer, and the submitted bots. `arena.tournament.results` reads it."""
