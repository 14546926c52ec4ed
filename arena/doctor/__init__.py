"""`arena doctor`: whether this machine, and an output folder, are fit for a tournament."""
