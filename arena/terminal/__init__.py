"""People at one terminal, as players for the referee."""
