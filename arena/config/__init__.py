"""Reads the tournament file."""
