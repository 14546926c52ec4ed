name: Championship
tournaments: [{file: cup.yaml, weight: 1/3}, {path: every-key.yaml}]
output: championship
