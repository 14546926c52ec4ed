{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "./orders/",
 "rounds": 2,
 "bots": [{"name": "cheat", "path": "bots/dice.py", "args": ["cheat"], "params": {"depth": 2}}, "builtin:random", "bots/dice.py"],
 "seed": 1208925819614629174706177
}
