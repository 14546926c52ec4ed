"""Bots as processes: snapshots, builds, the sandbox, warm starts and the fair clock."""
