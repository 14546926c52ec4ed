// The first page: the findings, and the standings with their intervals drawn.
{
  const { el, number } = Arena;
  const MAX_WITHOUT_SEARCH = 16;

  /** What the bars show: the ranking's figure with its interval, or else the rank with its interval. */
  function bars({ figure: { key, interval, digits }, shown }) {
    if (interval) {
      const [low, high] = interval;
      const text = (row) => `${shown(row, low)} to ${shown(row, high)}`;
      return { of: (row) => ({ low: row[low], at: row[key], high: row[high] }), text, minStep: 10 ** -digits / 5 };
    }
    return { of: (row) => ({ low: row.rank_low, at: row.rank, high: row.rank_high }), text: Arena.ranks, isRank: true };
  }

  /** Round numbers that span every interval, and where a value lies along them. The better end is on the right. */
  function axis(standings, { of, minStep = 1, isRank }) {
    const known = standings.map(of).filter((bar) => bar.at !== null);
    const low = known.length ? Math.min(...known.map((bar) => bar.low)) : 0;
    const high = Math.max(...known.map((bar) => bar.high), low + (isRank ? 1 : 5 * minStep));
    const power = 10 ** Math.floor(Math.log10(Math.max((high - low) / 5, minStep)));
    const step = [1, 2, 5, 10].map((size) => size * power).find((size) => (high - low) / size <= 6);
    const first = isRank ? low / step : Math.floor(low / step);
    const steps = Math.ceil(high / step - first - 1e-9);
    const ticks = Array.from({ length: steps + 1 }, (_, index) => +((first + index) * step).toPrecision(12));
    const share = (value) => (100 * (value - ticks[0])) / (steps * step);
    return { ticks, steps, at: (value) => `${isRank ? 100 - share(value) : share(value)}%` };
  }

  function interval(row, { of, text, isRank }, scale) {
    const { low, at, high } = of(row);
    if (at === null) return null;
    const label = `95% interval: ${text(row)}`;
    const [left, right] = (isRank ? [high, low] : [low, high]).map(scale.at);
    const style = { "--low": left, "--mu": scale.at(at), "--high": right, "--steps": scale.steps };
    return el("span.interval", { role: "img", "aria-label": label, title: label, style }, el("i"), el("b"));
  }

  function medal(row, overview) {
    const attributes = { "data-rank": overview.games > 0 && !row.provisional && row.rank };
    const title = `${row.provisional ? "Provisional. " : ""}95% interval of the rank: ${Arena.ranks(row)}`;
    return el("span.medal", { ...attributes, title }, row.rank, row.provisional && "?");
  }

  const recordOf = (standing) => [standing.wins, standing.draws, standing.losses];

  function columns(overview) {
    const [bar, figure] = [bars(overview), Arena.rankedFigure(overview)];
    const scale = axis(overview.standings, bar);
    const tickText = bar.isRank ? Arena.ordinal : number;
    const ticks = scale.ticks.map((tick) => el("span", { style: { left: scale.at(tick) } }, tickText(tick)));
    const shown = (key) => (row) => el(row[key] === null ? "span.faint" : "span", overview.shown(row, key));
    const some = (key) => overview.standings.some((standing) => standing[key]);
    const voids = (row) => overview.bots[overview.places.get(row.bot)].void;
    return [
      {
        label: "#",
        kind: "rank",
        ascending: true,
        key: (row) => overview.places.get(row.bot),
        cell: (row) => medal(row, overview),
      },
      { label: "Bot", kind: "bot", ascending: true, key: (row) => row.bot, cell: (row) => Arena.botLink(row.bot) },
      figure && { label: figure.label, kind: "number.rating", key: (row) => row[overview.figure.key], cell: figure.text },
      {
        label: el("span.axis", { role: "img", "aria-label": "95% interval" }, ticks),
        kind: "chart",
        cell: (row) => interval(row, bar, scale),
      },
      Object.keys(overview.anchor).length > 0 && {
        label: "Elo",
        kind: "number.wide",
        key: (row) => row.elo,
        cell: shown("elo"),
      },
      {
        label: "Above next",
        kind: "number.wide",
        key: (row) => row.better_than_next,
        cell: shown("better_than_next"),
      },
      { label: "Games", kind: "number.wider", key: (row) => row.games, cell: (row) => number(row.games) },
      {
        label: "Won – drawn – lost",
        kind: "record.wide",
        key: (row) => (row.games ? row.points / row.games : null),
        cell: (row) => [el("span.record-text", Arena.recordText(recordOf(row))), Arena.recordBar(recordOf(row))],
      },
      some("forfeits") && {
        label: "Forfeits",
        kind: "number.wide",
        key: (row) => row.forfeits,
        cell: (row) => (row.forfeits ? el("span.tag.fault", number(row.forfeits)) : el("span.faint", "0")),
      },
      overview.standings.some(voids) && {
        label: "Void",
        kind: "number.wide",
        key: voids,
        cell: (row) => el(voids(row) ? "span.tag.fault" : "span.faint", number(voids(row))),
      },
      some("margin") && {
        label: "Margin",
        kind: "number.wider",
        key: (row) => row.margin,
        cell: shown("margin"),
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

  /** The legend's sentences. One that explains a column is shown only where that column is. */
  function legend(overview, all) {
    const sentences = overview.legend.map(([label, sentence]) => {
      const kind = label ? all.find((column) => column.label === label)?.kind : "";
      return kind !== undefined && el(`span${kind.match(/\.wider?$/) ?? ""}`, `${sentence} `);
    });
    return el("p.note.legend", sentences);
  }

  function standingsTable(overview, state) {
    let all = columns(overview);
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
      const content = key ? el("button.sort", { onclick, "data-key": label, "data-once": true }, label) : label;
      return el(`th.${kind}`, { scope: "col", "aria-sort": sort }, content);
    }

    function draw() {
      const wanted = (state.search ?? "").trim().toLowerCase();
      const by = all.find((column) => column.label === state.order.label) ?? all[0];
      const cells = (row) => all.map(({ kind, cell }) => el(`td.${kind}`, cell(row)));
      const rows = sorted(overview.standings, by, state.order.ascending)
        .filter((row) => row.bot.toLowerCase().includes(wanted))
        .map((row) => el("tr", cells(row)));
      const layout = { "data-long-names": overview.hasLongNames };
      const table = el("table.standings", layout, el("thead", el("tr", all.map(header))), el("tbody", rows));
      Arena.redraw(container, table, !rows.length && el("p.note", "No bot has such a name."));
    }

    function oninput({ target }) {
      state.search = target.value;
      draw();
    }

    state.update = (newer) => {
      [overview, all] = [newer, columns(newer)];
      draw();
    };
    draw();
    const search = {
      type: "search",
      placeholder: "Find a bot",
      "aria-label": "Find a bot",
      value: state.search,
      oninput,
    };
    const box = overview.standings.length > MAX_WITHOUT_SEARCH && el("input.search", search);
    return [box, container, legend(overview, all)];
  }

  function findings({ findings }) {
    const items = findings.map((finding) => el("li", finding));
    return items.length > 0 && el("ul.findings", { "aria-label": "Findings" }, items);
  }

  function excluded({ excluded }) {
    const rows = excluded.map(({ bot, reason }) => [el("dt", el("span.name", bot)), el("dd", Arena.prose(reason))]);
    return rows.length > 0 && Arena.section("Excluded", "These bots played no game.", el("dl.facts-list.stacked", rows));
  }

  Arena.pages.set("leaderboard", {
    tab: () => "Leaderboard",
    refreshes: true,
    draw({ overview, source, state }) {
      const standings = overview.standings.length
        ? Arena.section("Standings", null, standingsTable(overview, state))
        : Arena.emptyPanel("No bots yet", "The standings appear when the first games have been played.");
      // Those who follow a league come for their place.
      const parts = source.refreshMs ? [standings, findings(overview)] : [findings(overview), standings];
      return [...parts, excluded(overview)];
    },
  });
}
