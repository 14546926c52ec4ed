{
 "output": "heat",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "remainder",
 "options": {"target": "20..40", "divisors": 7},
 "rounds": 1,
 "rank_by": "points",
 "bots": [{"name": "ann", "path": "bots/dice.py", "args": ["ann"]}, {"name": "bob", "path": "bots/dice.py", "args": ["bob"]}, {"name": "cat", "path": "bots/dice.py", "args": ["cat"]}, {"name": "dan", "path": "bots/dice.py", "args": ["dan"]}],
 "seed": 1208925819614629174706177
}
