{
 "output": "out",
 "workers": 1,
 "limits": {"time": "60:00+1", "depth": 1, "move": "1 min", "startup": "1 min"},
 "game": "chess",
 "rounds": 2,
 "options": {"openings": "book.epd order=random", "maxmoves": 4, "resign": "movecount=1 score=80"},
 "bots": [{"path": "bots/engine.py", "params": {"Skill Level": 5}}, "bots/dice.py"],
 "seed": 1208925819614629174706177
}
