{
 "output": "out",
 "workers": 1,
 "limits": {"referee": "1 min"},
 "game": {"path": "referee", "referee": "sh referee.sh {bot0} {bot1} {seed} {map} {replay}"},
 "options": {"map": ["hill", "lake"]},
 "rounds": 2,
 "bots": [{"name": "ann", "path": "bots/say.sh", "args": ["{number}"], "params": {"number": 7}}, {"name": "bob", "path": "bots/say.sh", "args": ["{number}"], "params": {"number": 3}}, {"name": "void", "path": "bots/say.sh", "args": ["{number}"], "params": {"number": 0}}],
 "seed": 1208925819614629174706177
}
