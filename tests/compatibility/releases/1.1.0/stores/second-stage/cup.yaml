{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "remainder",
 "options": {"target": "20..40", "divisors": 7},
 "format": "knockout",
 "rounds": 1,
 "bots": [{"from": "heat.yaml", "top": 3}, {"name": "eve", "path": "bots/dice.py", "args": ["eve"]}],
 "seed": 1208925819614629174706177
}
