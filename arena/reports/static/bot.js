// One bot's page: its standing, its forfeits, and its results by seat and by opponent.
{
  const { el, href, number, fixed, percent, time } = Arena;
  const MAX_OPPONENTS_AT_FIRST = 15;

  function summary(standing, details, overview) {
    const figure = (label, value, note) => el("", el("dt", label), el("dd", el("b.big", value), el("span.note", note)));
    const record = [standing.wins, standing.draws, standing.losses];
    const [ranked, { key, interval, digits }] = [Arena.rankedFigure(overview), overview.figure];
    const ends = standing[key] === null ? null : interval?.map((end) => fixed(standing[end], digits));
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
        figure("Rating", fixed(standing.mu), `95% interval ${fixed(standing.low)} to ${fixed(standing.high)}`),
        anchor && figure("Elo", fixed(standing.elo, 0), anchor),
        standing.games > 0 && figure("Won", percent(standing.wins / standing.games), Arena.recordText(record)),
        standing.margin !== null && figure("Margin", Arena.signed(standing.margin), "points over the best other"),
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
    return total > 0 && Arena.section("Forfeits", note, el("dl.facts-list", kinds));
  }

  function recordCells(record) {
    const played = record.some(Boolean);
    return [
      el("td.bar", Arena.recordBar(record)),
      el("td.number.faint.wide", Arena.recordText(record)),
      el("td.number", played ? percent(Arena.share(record)) : "–"),
    ];
  }

  const recordHeaders = (words) => [
    ["th", Arena.recordKey(words)],
    ["th.number.wide", "Games"],
    ["th.number", "Points"],
  ];

  function bySeat(details) {
    const rows = details.seats.map((record, seat) => el("tr", el("td", Arena.seatMark(seat)), recordCells(record)));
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
        el("td.bot", el("a.name", { href: href("pair", name, bot), title: bot }, bot)),
        recordCells(record),
      );
    const container = el("");
    const draw = (all) => {
      state.allOpponents = all;
      const rows = (all ? met : met.slice(0, MAX_OPPONENTS_AT_FIRST)).map(row);
      const more = el(".pager", el("button", { onclick: () => draw(true) }, `Show all ${number(met.length)}`));
      const headers = recordHeaders(overview.seats > 2 ? Arena.PLACINGS : {});
      const table = Arena.table("table.records", [["th.rank", "#"], ["th", "Opponent"], ...headers], rows);
      Arena.redraw(container, table, rows.length < met.length && more);
    };
    draw(state.allOpponents);
    return met.length > 0 && Arena.section("By opponent", "An opponent leads to their games.", container);
  }

  /** How many games had their slowest move in each band of time, on a scale of powers of ten that ends at the limit. */
  function moveTimes({ times }, limit) {
    if (!times) return Arena.section("Move times", "It has made no move.");
    const start = Math.floor(Math.log10(Math.min(times.bands[0][0], limit / 100)));
    const span = (Math.log10(Math.max(limit, times.bands.at(-1)[1])) - start) * 1.04;
    const at = (ms) => (100 * (Math.log10(ms) - start)) / span;
    const most = Math.max(...times.bands.map(([, , games]) => games));
    const bars = times.bands.map(([from, to, games]) =>
      el("i", {
        title: `${time(from)} to ${time(to)}: ${Arena.counted(games, "game")}`,
        style: { left: `${at(from)}%`, width: `${at(to) - at(from)}%`, height: `${(100 * games) / most}%` },
      }),
    );
    const ticks = Array.from({ length: Math.ceil(span) }, (_, power) => 10 ** (start + power));
    const labels = ticks.map((ms) => el("span", { style: { left: `${at(ms)}%` } }, time(ms)));
    const slowest = `${time(times.slowest)}: ${Arena.chance(times.slowest / limit)} of the limit`;
    const note = `Its mean move took ${time(times.mean)}, and its slowest ${slowest}.`;
    return Arena.section(
      "Move times",
      note,
      el(
        ".histogram",
        { role: "img", "aria-label": note },
        bars,
        el("b", { style: { left: `${at(limit)}%` } }, el("span", `limit ${time(limit)}`)),
      ),
      el(".axis", labels),
      el("p.note.legend", "Games, by the time of their slowest accepted move."),
    );
  }

  /** What stands in the place of the move times, where a referee program keeps the clock. */
  function refereeData({ void: games, player_data }) {
    const rows = Object.entries(player_data).map(([name, mean]) => [el("dt", name), el("dd", `${+mean.toPrecision(6)}`)]);
    const note = `The referee keeps its own clock.${rows.length ? " Its data are means of a game." : ""}`;
    const facts = el("dl.facts-list", el("dt", "Void games"), el("dd", number(games)), rows);
    return Arena.section("From the referee", note, facts);
  }

  Arena.pages.set("bot", {
    under: "leaderboard",
    title: ([name]) => name,
    refreshes: true,
    async draw(context) {
      const { overview, words } = context;
      const place = overview.places.get(words[0]);
      if (place === undefined) return Arena.emptyPanel("No bot of that name is in the standings");
      const [standing, details] = [overview.standings[place], overview.bots[place]];
      return [
        summary(standing, details, overview),
        forfeits(standing, details),
        el(".halves", bySeat(details), details.player_data ? refereeData(details) : moveTimes(details, details.move_limit_ms)),
        details.options.map(byOption),
        byOpponent(context, place),
        await Arena.gameList(context, "Its games", { bots: [standing.bot], forfeits: false }),
      ];
    },
  });
}
