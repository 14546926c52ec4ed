{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "modulo",
 "options": {"rounds": 2},
 "rounds": 2,
 "bots": ["builtin:greedy"],
 "roster": "class.csv",
 "closes": "2999-03-01 18:00 Europe/Paris"
}
