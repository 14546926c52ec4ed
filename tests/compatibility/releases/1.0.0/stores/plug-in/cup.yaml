{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "./auction.py",
 "options": {"lots": 3},
 "players": 3,
 "rounds": 3,
 "bots": [{"name": "ann", "path": "bots/dice.py", "args": ["ann"]}, {"name": "cheat", "path": "bots/dice.py", "args": ["cheat"]}, "builtin:random"],
 "seed": 1208925819614629174706177
}
