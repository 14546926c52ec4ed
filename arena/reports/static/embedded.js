// The source of a report that is one file: all of its data is in the page.
{
  const data = JSON.parse(document.getElementById("data").textContent);
  const replays = new Map(data.replays.map((replay) => [replay.id, replay]));
  const games = data.games.map(([id, round, places, ranks, scores, forfeits, outcomes]) => ({
    id,
    round,
    bots: places.map((place) => data.overview.standings[place].bot),
    ranks,
    scores,
    forfeits: forfeits || null,
    outcomes,
    replay: replays.has(id),
    checked: Boolean(replays.get(id)?.checked),
  }));
  games.sort((one, other) => other.checked - one.checked || other.replay - one.replay || one.round - other.round);

  const forfeited = (game, bots) =>
    game.forfeits?.some((reason, seat) => reason && (!bots.length || bots.includes(game.bots[seat])));

  if (data.bot && !location.hash) history.replaceState(null, "", Arena.href("bot", data.bot));
  Arena.start({
    sample: data.sample,
    marks: data.marks,
    overview: async () => data.overview,
    replay: async (id) => replays.get(id) ?? null,
    async games({ bots, forfeits, round, offset, limit }) {
      const found = games.filter(
        (game) =>
          bots.every((bot) => game.bots.includes(bot)) &&
          (!forfeits || forfeited(game, bots)) &&
          (!round || game.round === round),
      );
      return { games: found.slice(offset, offset + limit), more: found.length > offset + limit };
    },
  });
}
