"""A game whose referee is a program, which starts its own bots and prints the result."""
