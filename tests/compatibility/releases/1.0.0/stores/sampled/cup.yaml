{
 "output": "out",
 "workers": 1,
 "limits": {"move": "1 min", "startup": "1 min"},
 "game": "./auction.py",
 "options": {"lots": 1},
 "players": 6,
 "rounds": 2,
 "reuse": true,
 "bots": [{"name": "a", "path": "bots/dice.py", "args": ["a"]}, {"name": "b", "path": "bots/dice.py", "args": ["b"]}, {"name": "c", "path": "bots/dice.py", "args": ["c"]}, {"name": "d", "path": "bots/dice.py", "args": ["d"]}, {"name": "e", "path": "bots/dice.py", "args": ["e"]}, {"name": "f", "path": "bots/dice.py", "args": ["f"]}, {"name": "g", "path": "bots/dice.py", "args": ["g"]}, {"name": "h", "path": "bots/dice.py", "args": ["h"]}, {"name": "i", "path": "bots/dice.py", "args": ["i"]}, {"name": "j", "path": "bots/dice.py", "args": ["j"]}, {"name": "k", "path": "bots/dice.py", "args": ["k"]}, {"name": "l", "path": "bots/dice.py", "args": ["l"]}],
 "seed": 1208925819614629174706177
}
