{
  "game": "twoormore",
  "bots": [
    {
      "name": "ann",
      "path": "dice.py"
    },
    {
      "name": "bob",
      "path": "dice.py"
    },
    "silent.py"
  ],
  "rounds": 2,
  "seed": 1208925819614629174706177,
  "workers": 1,
  "output": "out",
  "options": {
    "patience": 5
  },
  "format": "swiss",
  "limits": {
    "memory": "1g"
  }
}
