{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min", "game": "1h"},
 "game": "remainder",
 "options": {"target": "20..40", "divisors": 7},
 "format": "knockout",
 "rounds": 2,
 "bots": [{"name": "ann", "path": "bots/dice.py", "args": ["ann"]}, {"name": "bob", "path": "bots/dice.py", "args": ["bob"]}, {"name": "cat", "path": "bots/dice.py", "args": ["cat"]}, {"name": "dan", "path": "bots/dice.py", "args": ["dan"]}, {"name": "eve", "path": "bots/dice.py", "args": ["eve"]}, {"name": "fay", "path": "bots/dice.py", "args": ["fay"]}],
 "seed": 1208925819614629174706177
}
