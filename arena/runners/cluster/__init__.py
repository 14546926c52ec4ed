"""Plays jobs on a Dask cluster.

On the coordinator, `runner` submits batches of games as Dask tasks, `registry` works out which workers may take them,
and `connection` holds the client. On each worker, a `session` keeps the run's bots and one `slot` for each thread:
a process that plays just as a local worker does. `messages` is what passes between the two sides.
"""
