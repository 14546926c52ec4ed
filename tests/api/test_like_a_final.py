"""`match(like=...)` on a tournament whose bots come from another."""

import json

from arena import api


def test_a_game_of_a_final_is_played_again_by_the_names_of_its_qualifiers(tmp_path):
    keys = {"game": "remainder", "rounds": 1, "workers": 1, "options": {"target": 10}, "limits": {"move": 30}}
    heat, final = tmp_path / "heat.yaml", tmp_path / "final.yaml"
    heat.write_text(json.dumps(keys | {"output": "heat", "bots": ["builtin:greedy", "builtin:random"]}))
    final.write_text(json.dumps(keys | {"output": "final", "bots": [{"from": "heat.yaml", "top": 2}]}))
    api.tournament(heat)
    game = next(api.tournament(final).games())
    again = next(api.match(game["bot_0"], game["bot_1"], like=(final, game["id"])).games())
    assert again | {"id": game["id"]} == game
