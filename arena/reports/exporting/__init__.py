"""`arena export`: the kit that entrants get before a contest, and the grades and feedback after it."""
