// The first page: the findings, and the standings with their intervals drawn.
{
  const { el, number, fixed } = Arena;
  const MAX_WITHOUT_SEARCH = 16;

  /** Round numbers that span every interval, and where a rating lies along them. */
  function axis(standings) {
    const low = Math.min(...standings.map((standing) => standing.low));
    const high = Math.max(...standings.map((standing) => standing.high), low + 0.1);
    const power = 10 ** Math.floor(Math.log10((high - low) / 5));
    const step = [1, 2, 5, 10].map((size) => size * power).find((size) => (high - low) / size <= 6);
    const first = Math.floor(low / step);
    const steps = Math.ceil(high / step) - first;
    const ticks = Array.from({ length: steps + 1 }, (_, index) => +((first + index) * step).toPrecision(6));
    return { ticks, steps, at: (value) => `${(100 * (value - ticks[0])) / (steps * step)}%` };
  }

  function interval({ low, mu, high }, scale) {
    const label = `95% interval: ${fixed(low)} to ${fixed(high)}`;
    const style = { "--low": scale.at(low), "--mu": scale.at(mu), "--high": scale.at(high), "--steps": scale.steps };
    return el("span.interval", { role: "img", "aria-label": label, title: label, style }, el("i"), el("b"));
  }

  const recordOf = (standing) => [standing.wins, standing.draws, standing.losses];
  const optional = (value, format) => (value === null ? el("span.faint", "–") : format(value));

  function columns(overview) {
    const scale = axis(overview.standings);
    const ticks = scale.ticks.map((tick) => el("span", { style: { left: scale.at(tick) } }, number(tick)));
    const some = (key) => overview.standings.some((standing) => standing[key]);
    return [
      {
        label: "#",
        kind: "rank",
        ascending: true,
        key: (row) => overview.places.get(row.bot),
        cell: (row) => el("span.medal", { "data-rank": overview.games > 0 && row.rank }, row.rank),
      },
      { label: "Bot", kind: "bot", ascending: true, key: (row) => row.bot, cell: (row) => Arena.botLink(row.bot) },
      { label: "Rating", kind: "number.rating", key: (row) => row.mu, cell: (row) => fixed(row.mu) },
      {
        label: el("span.axis", { role: "img", "aria-label": "95% interval" }, ticks),
        kind: "chart",
        cell: (row) => interval(row, scale),
      },
      {
        label: "Above next",
        kind: "number.wide",
        key: (row) => row.better_than_next,
        cell: (row) => optional(row.better_than_next, Arena.chance),
      },
      { label: "Games", kind: "number.wider", key: (row) => row.games, cell: (row) => number(row.games) },
      {
        label: "Won – drawn – lost",
        kind: "record.wide",
        key: (row) => (row.games ? Arena.share(recordOf(row)) : null),
        cell: (row) => [el("span.record-text", Arena.recordText(recordOf(row))), Arena.recordBar(recordOf(row))],
      },
      some("forfeits") && {
        label: "Forfeits",
        kind: "number.wide",
        key: (row) => row.forfeits,
        cell: (row) => (row.forfeits ? el("span.tag.fault", number(row.forfeits)) : el("span.faint", "0")),
      },
      some("margin") && {
        label: "Margin",
        kind: "number.wider",
        key: (row) => row.margin,
        cell: (row) => optional(row.margin, Arena.signed),
      },
    ].filter(Boolean);
  }

  function sorted(standings, { key }, ascending) {
    const compare = (one, other) =>
      typeof one === "string" ? one.localeCompare(other, "en", { numeric: true }) : one - other;
    const sign = ascending ? 1 : -1;
    return standings.toSorted(
      (one, other) => (key(one) === null) - (key(other) === null) || compare(key(one), key(other)) * sign,
    );
  }

  function standingsTable(overview, state) {
    const all = columns(overview);
    const container = el(".scroll");
    state.order ??= { label: "#", ascending: true };

    function header(column) {
      const { label, kind, key } = column;
      const chosen = label === state.order.label;
      const onclick = () => {
        state.order = { label, ascending: chosen ? !state.order.ascending : Boolean(column.ascending) };
        draw();
      };
      const sort = chosen && (state.order.ascending ? "ascending" : "descending");
      const content = key ? el("button.sort", { onclick, "data-key": label }, label) : label;
      return el(`th.${kind}`, { scope: "col", "aria-sort": sort }, content);
    }

    function draw() {
      const wanted = (state.search ?? "").trim().toLowerCase();
      const by = all.find((column) => column.label === state.order.label) ?? all[0];
      const cells = (row) => all.map(({ kind, cell }) => el(`td.${kind}`, cell(row)));
      const rows = sorted(overview.standings, by, state.order.ascending)
        .filter((row) => row.bot.toLowerCase().includes(wanted))
        .map((row) => el("tr", cells(row)));
      const table = el("table.standings", el("thead", el("tr", all.map(header))), el("tbody", rows));
      Arena.redraw(container, table, !rows.length && el("p.note", "No bot has such a name."));
    }

    function oninput({ target }) {
      state.search = target.value;
      draw();
    }

    draw();
    const search = {
      type: "search",
      placeholder: "Find a bot",
      "aria-label": "Find a bot",
      value: state.search,
      oninput,
    };
    return [overview.standings.length > MAX_WITHOUT_SEARCH && el("input.search", search), container];
  }

  function findings({ findings }) {
    const items = findings.map((finding) => el("li", finding));
    return items.length > 0 && el("ul.findings", { "aria-label": "Findings" }, items);
  }

  function excluded({ excluded }) {
    const rows = excluded.map(({ bot, reason }) => [el("dt", el("span.name", bot)), el("dd", Arena.prose(reason))]);
    return rows.length > 0 && Arena.section("Excluded", "These bots played no game.", el("dl.facts-list", rows));
  }

  Arena.pages.set("leaderboard", {
    tab: () => "Leaderboard",
    refreshes: true,
    draw: ({ overview, state }) => [
      findings(overview),
      overview.standings.length
        ? Arena.section("Standings", null, standingsTable(overview, state), el("p.note.legend", overview.legend))
        : Arena.emptyPanel("No bots yet", "The standings appear when the first games have been played."),
      excluded(overview),
    ],
  });
}
