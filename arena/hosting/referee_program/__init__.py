"""Runs a referee program, and starts in the sandbox each bot that it asks for."""
