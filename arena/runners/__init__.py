"""What plays games: a run, its workers, and the local and cluster runners."""
