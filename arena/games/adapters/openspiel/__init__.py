"""OpenSpiel's games under Arena's referee. Its modules need the `openspiel` extra."""
