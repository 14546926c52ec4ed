{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "twoormore",
 "options": {"patience": 2, "shifts": 1},
 "format": "swiss",
 "rounds": 4,
 "bots": [{"name": "ann", "path": "bots/dice.py", "args": ["ann"]}, {"name": "bob", "path": "bots/dice.py", "args": ["bob"]}, {"name": "cat", "path": "bots/dice.py", "args": ["cat"]}, {"name": "dan", "path": "bots/dice.py", "args": ["dan"], "reuse": true}, "builtin:greedy"],
 "seed": 1208925819614629174706177
}
