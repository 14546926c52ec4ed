// One bot's page: its standing, its forfeits, and its results by seat and by opponent.
{
  const { el, href, number } = Arena;
  const MAX_OPPONENTS_AT_FIRST = 15;

  function summary(standing, details, overview) {
    const figure = (label, value, note) => el("", el("dt", label), el("dd", el("b.big", value), el("span.note", note)));
    const record = [standing.wins, standing.draws, standing.losses];
    const [ranked, { key, interval }] = [Arena.rankedFigure(overview), overview.figure];
    const shown = (name) => overview.shown(standing, name);
    const ends = standing[key] === null ? null : interval?.map(shown);
    const rankedNote = ends ? `95% interval ${ends.join(" to ")}` : `in ${Arena.counted(standing.games, "game")}`;
    const rankNote = [
      `of ${number(overview.standings.length)}`,
      `95% interval ${Arena.ranks(standing)}`,
      standing.provisional && "provisional",
    ];
    const anchor = Object.entries(overview.anchor).map(([bot, elo]) => `with ${bot} at ${number(elo)}`)[0];
    const version = [details.language, details.version && `version ${details.version}`].filter(Boolean).join(" · ");
    return el(
      "section.panel",
      el("header", el("h2.title.name", standing.bot), el("p.note", version)),
      el(
        "dl.figures",
        figure("Rank", Arena.ordinal(standing.rank), rankNote.filter(Boolean).join(" · ")),
        key && key !== "mu" && figure(ranked.label, ranked.text(standing), rankedNote),
        figure("Rating", shown("mu"), `95% interval ${shown("low")} to ${shown("high")}`),
        anchor && figure("Elo", shown("elo"), anchor),
        standing.games > 0 && figure("Won", shown("won"), Arena.recordText(record)),
        overview.scored && standing.margin !== null && figure("Margin", shown("margin"), "over the best other score"),
      ),
    );
  }

  function forfeits({ bot, forfeits: total, games }, details) {
    const example = ({ hint, id }) =>
      el("p", Arena.prose(hint), " ", el("a", { href: href("game", id) }, "See a game"));
    const kinds = details.forfeits.map(({ reason, count, examples }) => [
      el("dt", el("span.tag.fault", reason), " ", Arena.counted(count, "game")),
      el("dd", examples.map(example)),
    ]);
    const note = [
      `${number(total)} of its ${Arena.counted(games, "game")}. `,
      el("a", { href: href("games", "forfeits", bot) }, "List them"),
    ];
    return total > 0 && Arena.section("Forfeits", note, el("dl.facts-list.stacked", kinds));
  }

  function recordCells(record) {
    return [
      el("td.bar", Arena.recordBar(record)),
      el("td.number.faint.wide", Arena.recordText(record)),
      el("td.number", Arena.figure(record[3])),
    ];
  }

  const recordHeaders = (words) => [
    ["th", Arena.recordKey(words)],
    ["th.number.wide", "Games"],
    ["th.number", "Points"],
  ];

  function bySeat(details) {
    const row = (record, seat) => el("tr", el("td.value", Arena.seatMark(seat), ` Seat ${seat}`), recordCells(record));
    const rows = details.seats.map(row);
    return Arena.section(
      "By seat",
      "Seat 0 is the first.",
      Arena.table("table.records", [["th", "Seat"], ...recordHeaders()], rows),
    );
  }

  function byOption({ option, records, note }) {
    const rows = records.map(([label, record]) => el("tr", el("td.value", label), recordCells(record)));
    const headers = [["th", Arena.capitalise(option)], ...recordHeaders()];
    return Arena.section(`By ${option}`, note, Arena.table("table.records", headers, rows));
  }

  function byOpponent({ overview, state }, place) {
    const name = overview.standings[place].bot;
    const met = overview.standings
      .map((standing, other) => [standing, overview.record(place, other)])
      .filter(([, record]) => record);
    const row = ([{ rank, bot }, record]) =>
      el(
        "tr",
        el("td.rank.faint", rank),
        el("td.bot", el("a.name", { href: href("pair", name, bot) }, bot)),
        recordCells(record),
      );
    const container = el("");
    const draw = (all) => {
      state.allOpponents = all;
      const rows = (all ? met : met.slice(0, MAX_OPPONENTS_AT_FIRST)).map(row);
      const button = el("button", { onclick: () => draw(true), "data-once": true }, `Show all ${number(met.length)}`);
      const more = el(".pager", button);
      const headers = recordHeaders(overview.seats > 2 ? Arena.PLACINGS : {});
      const table = Arena.table("table.records", [["th.rank", "#"], ["th", "Opponent"], ...headers], rows);
      Arena.redraw(container, table, rows.length < met.length && more);
    };
    draw(state.allOpponents);
    return met.length > 0 && Arena.section("By opponent", "An opponent leads to their games.", container);
  }

  /** How many games had their slowest move in each band of time, on a scale of powers of ten. Time-outs come last. */
  function moveTimes({ times: { note, bands, timeouts, limit }, move_limit_ms: limitMs }) {
    if (!bands.length && !timeouts) return Arena.section("Move times", note);
    const start = Math.floor(Math.log10(Math.min(bands[0]?.[0] ?? limitMs, limitMs / 100)));
    const span = Math.log10(Math.max(limitMs, bands.at(-1)?.[1] ?? 0)) - start;
    const end = timeouts ? 88 : 96;
    const at = (ms) => (end * (Math.log10(ms) - start)) / span;
    const most = Math.max(timeouts, ...bands.map(([, , games]) => games));
    const bar = (selector, label, left, right, games) =>
      el(selector, {
        title: `${label}: ${Arena.counted(games, "game")}`,
        style: { left: `${left}%`, width: `${right - left}%`, height: `${(100 * games) / most}%` },
      });
    const mark = (ms) => (ms < 1000 ? `${+ms.toPrecision(3)} ms` : `${+(ms / 1000).toPrecision(3)} s`);
    const ticks = Array.from({ length: Math.floor(span + 1e-9) + 1 }, (_, power) => 10 ** (start + power));
    const histogram = el(
      ".histogram",
      { role: "img", "aria-label": note },
      bands.map(([from, to, games]) => bar("i", `${mark(from)} to ${mark(to)}`, at(from), at(to), games)),
      timeouts > 0 && bar("i.timeouts", "Out of time", end + 2, 100, timeouts),
      el("b", { style: { left: `${at(limitMs)}%` } }, el("span", `limit ${limit}`)),
    );
    const axis = el(".axis", ticks.map((ms) => el("span", { style: { left: `${at(ms)}%` } }, mark(ms))));
    const legend = ["Games, by the time of their slowest accepted move.", timeouts > 0 && " Time-outs are in orange."];
    return Arena.section("Move times", note, histogram, axis, el("p.note.legend", legend));
  }

  /** What stands in the place of the move times, where a referee program keeps the clock. */
  function refereeData({ void: games, player_data }) {
    const rows = Object.entries(player_data).map(([name, mean]) => [el("dt", name), el("dd", mean)]);
    const note = `The referee keeps its own clock.${rows.length ? " Its data are means of a game." : ""}`;
    const facts = el("dl.facts-list", el("dt", "Void games"), el("dd", number(games)), rows);
    return Arena.section("From the referee", note, facts);
  }

  /** The page of a name that has no standing. */
  function absent({ excluded, disqualified }, name) {
    const reason = excluded.find(({ bot }) => bot === name)?.reason;
    const panel = (...why) => el("section.panel", el("header", el("h2.title.name", name)), el("p", why));
    if (reason) return panel("It was excluded, and played no game: ", Arena.prose(reason));
    if (disqualified.includes(name)) return panel("It is disqualified, so its games do not count.");
    return Arena.emptyPanel("No bot of that name is in the standings");
  }

  Arena.pages.set("bot", {
    under: "leaderboard",
    title: ([name]) => name,
    refreshes: true,
    async draw(context) {
      const { overview, words } = context;
      const place = overview.places.get(words[0]);
      if (place === undefined) return absent(overview, words[0]);
      const [standing, details] = [overview.standings[place], overview.bots[place]];
      return [
        summary(standing, details, overview),
        forfeits(standing, details),
        el(".halves", bySeat(details), details.player_data ? refereeData(details) : moveTimes(details)),
        details.options.map(byOption),
        byOpponent(context, place),
        await Arena.gameList(context, "Its games", { bots: [standing.bot], forfeits: false }),
      ];
    },
  });
}
