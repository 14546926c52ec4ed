"""Plays jobs on a Dask cluster.

On the coordinator, `runner` submits batches of games as Dask tasks, `registry` works out which Dask workers may take
them, and `connection` holds the client. On each Dask worker, the `tasks` call a `session`, which keeps the run's bots
and one WorkerProcess for each thread: the same process that a local run plays in. `messages` is what passes between
the two sides.
"""
