{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "remainder",
 "options": {"target": "20..40", "divisors": 7},
 "rounds": 2,
 "bots": ["bots/folder", "bots/zipped.zip", "bots/silent.py", "builtin:lookahead", {"name": "shell", "command": ["sh", "bots/first.sh"]}],
 "seed": 1208925819614629174706177
}
