// Formats numbers, and builds the small components that several pages share.
{
  const { el, svg, href } = Arena;
  const OUTCOMES = ["won", "drawn", "lost"];
  const numbers = new Intl.NumberFormat("en");
  const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

  Arena.number = (value) => numbers.format(value).replace("-", "−");
  Arena.fixed = (value, digits = 1) => {
    // An exact half goes to the even digit, as at the terminal.
    const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
    const rounded = isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value;
    return rounded
      .toFixed(digits)
      .replace(/^-([0.]+)$/, "$1")
      .replace("-", "−");
  };
  Arena.signed = (value) => (value >= 0.05 ? "+" : "") + Arena.fixed(value);
  Arena.counted = (count, noun) => `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;
  Arena.percent = new Intl.NumberFormat("en", { style: "percent", roundingMode: "halfEven" }).format;
  Arena.chance = (share) => (share > 0.99 ? ">99%" : share < 0.01 ? "<1%" : Arena.percent(share));
  Arena.time = (ms) => (ms < 1000 ? `${+ms.toPrecision(ms < 100 ? 2 : 3)} ms` : `${+(ms / 1000).toPrecision(3)} s`);
  Arena.ordinal = (rank) => rank + ({ one: "st", two: "nd", few: "rd" }[ordinals.select(rank)] ?? "th");
  Arena.ranks = ({ rank_low: low, rank_high: high }) => (low === high ? `${low}` : `${low} to ${high}`);
  Arena.capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

  /** The share of the points in a [wins, draws, losses] record, with a draw as half. */
  Arena.share = ([wins, draws, losses]) => (wins + draws / 2) / (wins + draws + losses);
  Arena.recordText = (record) => record.map(Arena.number).join(" – ");

  /** A sentence in which `backticks` mark code. */
  Arena.prose = (text) => text.split("`").map((piece, index) => (index % 2 ? el("code", piece) : piece));

  Arena.botLink = (name) => el("a.name", { href: href("bot", name), title: name }, name);

  /** The figure that the ranking goes by, if it has one: its `label`, and `text(standing)`. */
  Arena.rankedFigure = ({ figure: { key, digits } }) =>
    key && {
      label: key === "mu" ? "Rating" : Arena.capitalise(key),
      text: (standing) => (standing[key] === null ? "–" : Arena.fixed(standing[key], digits)),
    };

  Arena.seatMark = (seat) => el("span.seat-mark", { "data-seat": seat % 6, title: `Seat ${seat}` }, seat);

  Arena.section = (title, note, ...children) =>
    el("section.panel", el("header", el("h2", title), note && el("p.note", note)), children);

  Arena.recordBar = (record) =>
    el(
      "span.record-bar",
      { role: "img", "aria-label": `${record[0]} won, ${record[1]} drawn, ${record[2]} lost` },
      OUTCOMES.map((kind, at) => record[at] > 0 && el(`i.${kind}`, { style: { flex: record[at] } })),
    );

  /** What one bot did against another in a game of three or more, in which both may have lost. */
  Arena.PLACINGS = { won: "above", drawn: "level", lost: "below" };

  Arena.recordKey = (words = {}) =>
    el("span.key", ...OUTCOMES.map((kind) => el("span", el(`i.${kind}`), words[kind] ?? kind)));

  /** `headers` are selectors and labels, such as ["th.number", "Games"]; `rows` are tr elements. */
  Arena.table = (selector, headers, rows) => {
    const cells = headers.map(([cell, label]) => el(cell, { scope: "col" }, label));
    return el(".scroll", el(selector, el("thead", el("tr", cells)), el("tbody", rows)));
  };

  Arena.emptyPanel = (title, ...advice) => el("section.panel.empty", el("h2", title), el("p.note", advice));

  const ICONS = {
    first: "M6 5h2v14H6zM19 5v14L9 12z",
    back: "M15.5 4.5 8 12l7.5 7.5 1.5-1.5-6-6 6-6z",
    play: "M8 5v14l11-7z",
    pause: "M7 5h4v14H7zM13 5h4v14h-4z",
    next: "M8.5 4.5 16 12l-7.5 7.5L7 18l6-6-6-6z",
    last: "M16 5h2v14h-2zM5 5v14l10-7z",
    theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 2v14a7 7 0 0 1 0-14z",
  };

  Arena.icon = (name) =>
    svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}
