// Head to head: a heat map, read through a window when the field is large, and the page of one pair.
{
  const { el, href } = Arena;
  const MAX_IN_ONE_TABLE = 20;
  const WINDOW = 10;

  /** Blue above an even score and orange below it, partly transparent to suit a light or a dark background. */
  function colour(record) {
    const lead = parseInt(record[3]) / 50 - 1;
    if (lead === 0) return "rgb(128 128 128 / 0.14)";
    return `rgb(${lead > 0 ? "46 130 228" : "232 122 24"} / ${0.08 + 0.64 * Math.abs(lead)})`;
  }

  function cell(overview, row, column) {
    const record = overview.record(row, column);
    if (!record) return el(row === column ? "td.self" : "td.unmet");
    const [one, other] = [overview.standings[row].bot, overview.standings[column].bot];
    const words = overview.seats > 2 ? Arena.PLACINGS : {};
    const counts = ["won", "drawn", "lost"].map((kind, at) => `${record[at]} ${words[kind] ?? kind}`);
    const label = `${one} against ${other}: ${counts.join(", ")}`;
    const link = { href: href("pair", one, other), title: label, "aria-label": label, "data-key": `${row} ${column}` };
    const texts = [el("b", record[3]), el("small", Arena.recordText(record, "–"))];
    return el("td", el("a", { ...link, style: { background: colour(record) } }, texts));
  }

  const moveFocus = Arena.arrowFocus(MAX_IN_ONE_TABLE, (key, rows, columns) => {
    const [row, column] = key.split(" ").map(Number);
    return `${row + rows} ${column + columns}`;
  });

  function grid(overview, top, left, size) {
    const places = (first) => Array.from({ length: size }, (_, index) => first + index);
    const label = (place) => {
      const { rank, bot } = overview.standings[place];
      return el("span.label", el("span.faint", rank), Arena.botLink(bot));
    };
    const headers = places(left).map((place) => el("th", { scope: "col" }, label(place)));
    const cells = (row) => places(left).map((column) => cell(overview, row, column));
    const rows = places(top).map((row) => el("tr", el("th", { scope: "row" }, label(row)), cells(row)));
    const layout = { "data-dense": size > 7, "data-long-names": overview.hasLongNames };
    const attributes = { ...layout, onkeydown: moveFocus, style: { "--size": size } };
    return el("table.heat", attributes, el("thead", el("tr", el("td"), headers)), el("tbody", rows));
  }

  function wholeField(overview) {
    const size = overview.standings.length;
    const canvas = el("canvas", { width: size, height: size });
    const context = canvas.getContext("2d");
    const paint = (row, column) => {
      context.fillStyle = colour(overview.record(row, column));
      context.fillRect(column, row, 1, 1);
    };
    for (const [one, other] of overview.pairs) {
      paint(one, other);
      paint(other, one);
    }
    return canvas;
  }

  function windowed(overview, state) {
    const size = overview.standings.length;
    const [frame, table] = [el("span.window"), el(".scroll")];
    const clamp = (place) => Math.max(0, Math.min(size - WINDOW, Math.round(place)));

    function moveTo(top, left) {
      state.corner = [clamp(top), clamp(left)];
      const parts = { top: state.corner[0], left: state.corner[1], width: WINDOW, height: WINDOW };
      for (const [side, places] of Object.entries(parts)) frame.style[side] = `${(100 * places) / size}%`;
      Arena.redraw(table, grid(overview, ...state.corner, WINDOW));
    }

    function drag(event) {
      if (event.buttons !== 1) return;
      const box = map.getBoundingClientRect();
      const place = (offset) => (offset / box.width) * size - WINDOW / 2;
      moveTo(place(event.clientY - box.top), place(event.clientX - box.left));
    }

    function onkeydown(event) {
      const step = Arena.ARROWS[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      moveTo(state.corner[0] + (step[0] * WINDOW) / 2, state.corner[1] + (step[1] * WINDOW) / 2);
    }

    function find({ target }) {
      const corner = overview.places.get(target.value) - WINDOW / 2;
      if (target.value) moveTo(corner, corner);
    }

    const label = "The whole field. The arrow keys move the window.";
    const handlers = { onpointerdown: drag, onpointermove: drag, onkeydown };
    const map = el(".field", { tabindex: 0, role: "application", "aria-label": label, "data-key": "map", ...handlers });
    map.append(wholeField(overview), frame);
    moveTo(...(state.corner ?? [0, 0]));
    const advice = el("p.note", "The whole field, best at the top left. Drag the window, or use the arrow keys.");
    return el(".windowed", el("", Arena.botSelect(overview, "Go to a bot", "", find), map, advice), table);
  }

  Arena.pages.set("pairs", {
    tab: () => "Head to head",
    refreshes: true,
    draw({ overview, state }) {
      const size = overview.standings.length;
      if (!overview.pairs.length) return Arena.emptyPanel("No games yet", "The map fills in as the bots meet.");
      const note =
        "The share of the points that the bot on the left took from the bot on top, with a draw as half. " +
        (overview.seats > 2 ? "A bot beats each bot that it finishes above. " : "") +
        "A cell leads to its games.";
      const map = size > MAX_IN_ONE_TABLE ? windowed(overview, state) : el(".scroll", grid(overview, 0, 0, size));
      return Arena.section("Head to head", note, map, el("p.heat-key.note", "lost all", el("i"), "won all"));
    },
  });

  Arena.pages.set("pair", {
    under: "pairs",
    title: (bots) => bots.join(" against "),
    refreshes: true,
    async draw(context) {
      const { overview, words } = context;
      const [one, other] = [0, 1].map((at) => overview.places.get(words[at]));
      const record = overview.record(one, other);
      if (!record) return Arena.emptyPanel("These bots have no game together that counts");
      const side = (place, wins) => {
        const [row, figure] = [overview.standings[place], Arena.rankedFigure(overview)];
        const { bot, rank } = row;
        const standing = [Arena.ordinal(rank), figure && ` · ${figure.label.toLowerCase()} ${figure.text(row)}`];
        return el("", el("h2", Arena.botLink(bot)), el("p.note", standing), el("b.big", Arena.number(wins)));
      };
      const back = overview.record(other, one);
      const [, , kind] = overview.pairs.find((pair) => [one, other].every((at) => pair[0] === at || pair[1] === at));
      const [, , byBoth] = overview.pair_results[kind];
      const middle = el(
        "p.note",
        overview.seats > 2 ? `times above the other · ${Arena.number(record[1])} level` : Arena.counted(record[1], "draw"),
        byBoth > 0 && ` · ${Arena.number(byBoth)} forfeited by both`,
      );
      return [
        el("section.panel.versus", side(one, record[0]), middle, side(other, back[0]), Arena.recordBar(record)),
        await Arena.gameList(context, "Their games", { bots: words.slice(0, 2), forfeits: false }),
      ];
    },
  });
}
