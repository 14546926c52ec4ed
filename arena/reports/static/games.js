// Lists of games: all of them, one bot's, or one pair's.
{
  const { el, href, number } = Arena;
  const GAMES_PER_PAGE = 20;

  Arena.botSelect = (overview, label, chosen, onchange) => {
    const names = overview.standings.map(({ bot }) => bot).sort((one, other) => one.localeCompare(other));
    const options = names.map((name) => el("option", { value: name, selected: name === chosen }, name));
    return el("select", { "aria-label": label, onchange }, el("option", { value: "" }, label), options);
  };

  function outcome(game, seat) {
    if (game.forfeits?.[seat] || game.ranks[seat] > 1) return "lost";
    return game.ranks.filter((rank) => rank === 1).length > 1 ? "drawn" : "won";
  }

  /** How one seat did against another, as head-to-head results count it. */
  function placing(game, seat, other) {
    if (game.ranks[seat] < game.ranks[other]) return "won";
    return game.ranks[seat] === game.ranks[other] && !game.forfeits?.[seat] ? "drawn" : "lost";
  }

  function row(game, bots) {
    const seats = game.bots.map((name, seat) =>
      el(
        "span.player",
        { "data-outcome": outcome(game, seat) },
        Arena.seatMark(seat),
        el("span.score", game.scores && number(game.scores[seat])),
        el("span.name", { title: name }, name),
        game.forfeits?.[seat] && el("span.tag.fault", game.forfeits[seat]),
      ),
    );
    const [own, other] = bots.map((bot) => game.bots.indexOf(bot));
    const inGroup = bots.length > 1 && game.bots.length > 2;
    const result = bots.length > 0 && (inGroup ? placing(game, own, other) : outcome(game, own));
    const link = el("a.watch", { href: href("game", game.id), "data-key": game.id }, Arena.icon("play"), "Replay");
    return el(
      "tr",
      el("td.number.faint.wide", game.round),
      result && el("td.wide", el(`span.tag.${result}`, inGroup ? Arena.PLACINGS[result] : result)),
      el("td.players", el("", seats)),
      el("td.wide", el("code", game.id)),
      el("td.number", game.replay ? link : el("a.faint", { href: href("game", game.id) }, "Not included")),
    );
  }

  /** The games of all of `bots`, a page at a time. With `forfeits`, only those that they forfeited. */
  Arena.gameList = async ({ source, state }, title, { bots, forfeits }, ...controls) => {
    const container = el("");
    const headers = [
      ["th.number.wide", "Round"],
      ["th", "Seat, score and bot"],
      ["th.wide", "Game"],
      ["th", ""],
    ];
    if (bots.length) headers.splice(1, 0, ["th.wide", "Result"]);

    async function showFrom(offset) {
      const { games, more } = await source.games({ bots, forfeits, offset, limit: GAMES_PER_PAGE });
      state.offset = offset;
      const button = (label, to, possible) =>
        el("button", { onclick: () => showFrom(to), disabled: !possible, "data-key": label }, label);
      const pager = el(
        ".pager",
        button("Previous", offset - GAMES_PER_PAGE, offset > 0),
        el("span.note", `${number(offset + 1)} to ${number(offset + games.length)}`),
        button("Next", offset + GAMES_PER_PAGE, more),
      );
      const rows = games.map((game) => row(game, bots));
      const list = rows.length ? Arena.table("table.games", headers, rows) : el("p.note", "No such game is listed.");
      Arena.redraw(container, list, (more || offset > 0) && pager);
    }

    await showFrom(state.offset ?? 0);
    return Arena.section(title, source.sample && Arena.prose(source.sample), controls, container);
  };

  Arena.pages.set("games", {
    tab: () => "Games",
    refreshes: true,
    draw(context) {
      const [kind, bot] = context.words;
      const forfeits = kind === "forfeits";
      const go = (kind, bot) => (location.hash = bot ? href("games", kind, bot) : href("games", kind));
      const choice = Arena.botSelect(context.overview, "Every bot", bot, ({ target }) =>
        go(kind ?? "all", target.value),
      );
      const onchange = () => go(forfeits ? "all" : "forfeits", bot);
      const box = el("input", { type: "checkbox", checked: forfeits, onchange, "data-key": "forfeits" });
      choice.dataset.key = "bot";
      const filters = el(".filters", choice, el("label", box, "Only forfeits"));
      return Arena.gameList(context, "Games", { bots: bot ? [bot] : [], forfeits }, filters);
    },
  });
}
