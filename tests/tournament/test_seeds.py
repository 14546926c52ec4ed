from arena.games.registry import load_game
from arena.games.settings import default_settings, parse_option
from arena.store.metadata import BotVersion
from arena.tournament.seeds import Seeds

ANN, BOB = BotVersion("ann", "1111"), BotVersion("bob", "2222")


def seeds(seed=7, game="twoormore", **options):
    game = load_game(game)
    return Seeds(seed, game, default_settings(game) | dict(parse_option(game, *item) for item in options.items()))


def test_both_seatings_of_a_pairing_share_a_deal_and_nothing_else():
    one, other = seeds().setup(1, [ANN, BOB]), seeds().setup(1, [BOB, ANN])
    assert one.deal == other.deal
    assert one.id != other.id
    assert len({*one.seeds, *other.seeds}) == 4
    assert all(0 <= seed < 2**31 for seed in one.seeds + other.seeds)


def test_a_deal_follows_the_seed_the_round_and_the_versions():
    setups = [
        seeds().setup(1, [ANN, BOB]),
        seeds(8).setup(1, [ANN, BOB]),
        seeds().setup(2, [ANN, BOB]),
        seeds().setup(1, [ANN, BOB._replace(version="3333")]),
    ]
    assert len({setup.deal for setup in setups}) == len({setup.id for setup in setups}) == 4


def test_a_reused_bot_never_meets_the_same_deal_from_another_seat():
    kept = BOB._replace(reuse=True)
    assert seeds().setup(1, [ANN, kept]).deal != seeds().setup(1, [kept, ANN]).deal


def test_a_redone_game_differs_only_in_its_id():
    first, again = seeds().setup(1, [ANN, BOB]), seeds().setup(1, [ANN, BOB], redo=1)
    assert first.id != again.id
    assert (first.options, first.deal, first.seeds) == (again.options, again.deal, again.seeds)


def test_a_single_game_is_dealt_from_the_seed_alone():
    one, other = seeds().single(["ann", "bob"]), seeds().single(["cat", "dan"])
    assert (one.deal, one.seeds) == (other.deal, other.seeds)
    assert one.deal != seeds(8).single(["ann", "bob"]).deal


def test_options_are_drawn_once_a_round():
    ranged = seeds(game="remainder", target="1..1000000")
    targets = [ranged.setup(round, bots).options["target"] for round in (1, 2) for bots in ([ANN, BOB], [BOB, ANN])]
    assert targets[0] == targets[1] != targets[2] == targets[3]
