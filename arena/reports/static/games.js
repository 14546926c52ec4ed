// Lists of games: all of them, one bot's, or one pair's.
{
  const { el, href, number } = Arena;
  const GAMES_PER_PAGE = 20;
  const OUTCOMES = { w: "won", d: "drawn", l: "lost" };

  Arena.botSelect = (overview, label, chosen, onchange) => {
    const names = overview.standings.map(({ bot }) => bot).sort((one, other) => one.localeCompare(other));
    const options = names.map((name) => el("option", { value: name, selected: name === chosen }, name));
    return el("select", { "aria-label": label, onchange }, el("option", { value: "" }, label), options);
  };

  /** A game's row. A seat's `outcomes` are a letter for the game and, in a group, one against each seat. */
  function row(game, bots, { scored }) {
    const seats = game.bots.map((name, seat) =>
      el(
        "span.player",
        { "data-outcome": OUTCOMES[game.outcomes[seat][0]] },
        Arena.seatMark(seat),
        el("span.score", scored && game.scores ? number(game.scores[seat]) : Arena.ordinal(game.ranks[seat])),
        el("span.name", name),
        game.forfeits?.[seat] && el("span.tag.fault", game.forfeits[seat]),
      ),
    );
    const [own, other] = bots.map((bot) => game.bots.indexOf(bot));
    const inGroup = bots.length > 1 && game.bots.length > 2;
    const result = OUTCOMES[game.outcomes[own]?.[inGroup ? 1 + other : 0]];
    const tag = result && el(`span.tag.${result}`, inGroup ? Arena.PLACINGS[result] : result);
    const link = el("a.watch", { href: href("game", game.id), "data-key": game.id }, Arena.icon("play"), "Replay");
    const checked = game.checked && el("small.checked", { title: "The solver checked every move" }, "fully checked");
    return el(
      "tr",
      el("td.number.faint.wide", game.round),
      bots.length > 0 && el("td.wide", tag),
      el("td.players", el("", seats)),
      el("td.wider", el("code", game.id)),
      el("td.number", game.replay ? link : el("a.faint", { href: href("game", game.id) }, "No replay"), checked),
    );
  }

  function whyEmpty({ overview, source }, { bots, forfeits }) {
    const details = overview.bots[overview.places.get(bots[0])];
    if (forfeits) return "No such game is listed.";
    if (bots.length === 1 && details?.void && !overview.standings[overview.places.get(bots[0])].games) {
      return "All of its games are void, since the referee failed in them.";
    }
    return source.sample ? "This file lists none of these games." : "No game has been played.";
  }

  /** The games of all of `query.bots`, a page at a time: only those that they forfeited, or of one round, if asked. */
  Arena.gameList = async (context, title, { isNeutral, ...query }, ...controls) => {
    const { overview, source, state } = context;
    // A result is that of the first bot, unless the list is no more about one bot than another.
    const subjects = isNeutral ? [] : query.bots;
    const [container, failure] = [el(""), el("p.note", { role: "alert" })];
    const headers = [
      ["th.number.wide", "Round"],
      ["th", overview.scored ? "Scores, in seat order" : "Places, in seat order"],
      ["th.wider", "Game"],
      ["th", ""],
    ];
    if (subjects.length) headers.splice(1, 0, ["th.wide", "Result"]);

    async function turnTo(offset) {
      failure.textContent = "";
      await showFrom(offset).then(
        () => container.getBoundingClientRect().top < 0 && container.scrollIntoView(),
        (error) => (failure.textContent = `These games could not be shown. ${error.message}`),
      );
    }

    async function showFrom(offset) {
      const { games, more } = await source.games({ ...query, offset, limit: GAMES_PER_PAGE });
      state.offset = offset;
      const button = (label, to, possible) =>
        el("button", { onclick: () => turnTo(to), disabled: !possible, "data-key": label, "data-once": true }, label);
      const pager = el(
        ".pager",
        button("Previous", offset - GAMES_PER_PAGE, offset > 0),
        el("span.note", `${number(offset + 1)} to ${number(offset + games.length)}`),
        button("Next", offset + GAMES_PER_PAGE, more),
      );
      const rows = games.map((game) => row(game, subjects, overview));
      const list = rows.length ? Arena.table("table.games", headers, rows) : el("p.note", whyEmpty(context, query));
      Arena.redraw(container, list, (more || offset > 0) && pager, failure);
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
      const filters = el(".filters", choice, el("label", { "data-once": true }, box, "Only forfeits"));
      return Arena.gameList(context, "Games", { bots: bot ? [bot] : [], forfeits }, filters);
    },
  });
}
