{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min", "memory": "1g"},
 "game": "modulo",
 "options": {"rounds": 2},
 "format": "gauntlet",
 "challengers": ["ann"],
 "rounds": 2,
 "rating": "online",
 "bots": [{"name": "ann", "path": "bots/dice.py", "args": ["ann"]}, {"name": "bob", "path": "bots/dice.py", "args": ["bob"]}, {"name": "cat", "path": "bots/dice.py", "args": ["cat"]}, {"name": "cheat", "path": "bots/dice.py", "args": ["cheat"]}, "builtin:greedy", "builtin:expert"],
 "disqualified": ["cat"],
 "seed": 1208925819614629174706177
}
