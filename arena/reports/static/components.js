// The small components that several pages share. Nothing here rounds a figure or works one out.
{
  const { el, svg, href } = Arena;
  const OUTCOMES = ["won", "drawn", "lost"];
  const numbers = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
  const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

  Arena.number = (value) => numbers.format(value).replace("-", "−");
  /** A figure that came as text, with a minus sign or a dash in the place of a hyphen. */
  Arena.figure = (text) => (text === "-" ? "–" : text.replace("-", "−"));
  Arena.counted = (count, noun) => `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;
  Arena.ordinal = (rank) => rank + ({ one: "st", two: "nd", few: "rd" }[ordinals.select(rank)] ?? "th");
  Arena.ranks = ({ rank_low: low, rank_high: high }) => (low === high ? `${low}` : `${low} to ${high}`);
  Arena.capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

  /** A record is [wins, draws, losses], and may have its share of the points after them. */
  Arena.recordText = (record, between = " – ") => record.slice(0, 3).map(Arena.number).join(between);

  /** A sentence in which `backticks` mark code. */
  Arena.prose = (text) => text.split("`").map((piece, index) => (index % 2 ? el("code", piece) : piece));

  Arena.botLink = (name) => el("a.name", { href: href("bot", name) }, name);

  /** The figure that the ranking goes by, if it has one: its `label`, and `text(standing)`. */
  Arena.rankedFigure = ({ figure: { key }, shown }) =>
    key && { label: key === "mu" ? "Rating" : Arena.capitalise(key), text: (standing) => shown(standing, key) };

  /** A dot in the seat's colour. It has no digit, which would look like a score. */
  Arena.seatMark = (seat) => el("span.seat-mark", { "data-seat": seat % 6, title: `Seat ${seat}` });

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
