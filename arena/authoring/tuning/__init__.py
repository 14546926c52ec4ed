"""Finds better values for a bot's `params`, by SPSA over paired games."""
