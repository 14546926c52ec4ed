// Draws a game's picture with that game's own view, or else as its scene or as text.
{
  const { el } = Arena;
  const MAX_BUTTONS = 60;
  /** A longer name gets a row of its own on a narrow board. */
  const MAX_SHORT_NAME = 18;
  const [MAX_OPEN_LENGTH, MAX_OPEN_LINES] = [200, 6];
  const [SEAT, LABEL] = [/\b[Ss]eat (\d{1,3})\b/g, /\b[Ss]eat \d{1,3}:/g];

  Arena.moveChoice = (legal, play) => {
    const button = (move) => el("button", { onclick: () => play(move), "data-key": move }, move);
    if (legal.length <= MAX_BUTTONS) return el(".choices", legal.map(button));
    const options = legal.map((move) => el("option", move));
    const list = el("select", { "aria-label": "Your move", "data-key": "move" }, options);
    return el(".choices", list, el("button.primary", { onclick: () => play(list.value) }, "Play"));
  };

  /** Who is who: each seat's name, its side, whether it moves first, and its last evaluation or its final score. */
  function seatCards(shown, isNumbered = false) {
    const { picture, names, status } = shown;
    const { first = [], toMove = [], evaluations = [], results } = status;
    const card = (_, seat) => {
      const [side, colour] = picture.sides?.[seat] ?? [];
      const words = [
        side || (isNumbered && `Seat ${seat}`),
        first.length === 1 && first[0] === seat && !evaluations[seat] && "moves first",
      ];
      const facts = el(
        ".seat-facts",
        el(
          "span",
          (colour ?? null) !== null && el("i.swatch", Arena.drawScene.paint(colour)),
          words.filter(Boolean).join(" · "),
        ),
        evaluations[seat] && Arena.evaluation(evaluations[seat]),
      );
      return Arena.seatCard(shown, { seat, score: results?.[seat].score, active: toMove.includes(seat) }, facts);
    };
    return el(".seat-cards", names.map(card));
  }

  function notes({ picture, names, status: { ending } }) {
    const { scene, drawn_at: drawnAt = null } = picture;
    return [
      scene?.caption && el("p.board-note", Arena.withNames(scene.caption, names)),
      drawnAt !== null && el("p.board-note", `This game is too large to draw at every step. This is step ${drawnAt}.`),
      ending && el("p.board-note.ending", ending),
    ].filter(Boolean);
  }

  function textView(shown) {
    const { picture, names, legal, play } = shown;
    const drawn = Array.isArray(picture.text) ? picture.text.join("\n") : JSON.stringify(picture, null, 1);
    const text = withNamedLabels(drawn, names);
    // A drawing with no labels may show a seat as a bare number.
    const isNumbered = text === drawn || drawn.replace(LABEL, "").match(SEAT) !== null;
    const lines = text.split("\n");
    const columns = lines.reduce((most, line) => Math.max(most, line.length), 1);
    // A small board may be large, but words should look like words.
    const style = {
      "--columns": columns,
      "--rows": lines.length,
      "--largest": /\p{L}{4}.* /u.test(text) ? "19px" : "34px",
    };
    const choice = legal.length > 0 && Arena.moveChoice(legal, play);
    return el(".text-view", seatCards(shown, isNumbered), el("pre", { style }, text), notes(shown), choice);
  }

  function sceneView(shown) {
    const { picture, legal, play, draft } = shown;
    const drawing = Arena.drawScene(picture);
    const buttons =
      (legal.length > 0 || draft) && Arena.addClicks(drawing, picture, { legal, draft, choose: draft?.add ?? play });
    return el(".scene-view", seatCards(shown), drawing, notes(shown), buttons);
  }

  /** Turn "Seat 0 picks 17" into "alice picks 17", as arena/games/seat_names.py does. */
  Arena.withNames = (line, names) => line.replace(SEAT, (words, seat) => names[+seat] ?? words);

  /** Name the labels of a drawing, such as "Seat 0:". All get one width, so that its columns stay in line. */
  function withNamedLabels(text, names) {
    const width = Math.max(...names.map((name) => name.length));
    // Long names would shrink the drawing until it could not be read.
    if (width > MAX_SHORT_NAME) return text;
    return text.replace(LABEL, (label) => Arena.withNames(label, names).padEnd(width + 1));
  }

  /** Whether a comment is an engine's score and depth, such as +0.31/12 or -M3/20. */
  Arena.isEvaluation = (comment) => /^[+-]?(M\d+|\d+(\.\d+)?)\/\d+$/.test(comment) && /^[+-]|[.M]/.test(comment);
  Arena.evaluation = (comment) => el("span.evaluation", { title: "The bot's own score, and its depth" }, comment);

  /** Why a game ended: the rules' own words, or else who forfeited, or else the scores. */
  Arena.endingText = (termination, names, results) => {
    const out = names.flatMap((name, seat) => {
      const reason = results[seat].forfeit?.reason;
      return reason ? `${name} ${reason === "left" ? "left" : `forfeited (${reason})`}` : [];
    });
    if (termination === "forfeit" && out.length) return `The game ended: ${out.join(", ")}.`;
    if (termination) return `The game ended: ${termination.replace(/\.$/, "")}.`;
    const scores = names.map((name, seat) => `${Arena.number(results[seat].score)} for ${name}`);
    return `Final scores: ${scores.join(", ")}${out.length ? `; ${out.join(", ")}` : ""}.`;
  };

  /** A step's sentences. Long ones are folded, and open in a box that scrolls. */
  Arena.sentences = (lines) => {
    const isLong = (line) => line.length > MAX_OPEN_LENGTH;
    const folded = (summary, ...all) =>
      el("details.folded", el("summary", el("span", summary)), el("", { tabindex: 0 }, all));
    const sentence = (line) => (isLong(line) ? folded(line.slice(0, MAX_OPEN_LENGTH), line) : el("p", line));
    if (lines.length <= MAX_OPEN_LINES + 2) return lines.map(sentence);
    const rest = lines.slice(MAX_OPEN_LINES).map((line) => el("p", line));
    return [lines.slice(0, MAX_OPEN_LINES).map(sentence), folded(`${Arena.number(rest.length)} more lines`, rest)];
  };

  /** A seat's name and score, with `more` under them. Once the game has ended, as by a forfeit, nobody is to move. */
  Arena.seatCard = ({ names, viewer, play, status }, { seat, score, active, out }, ...more) => {
    const name = play && seat === viewer ? `${names[seat]} (you)` : names[seat];
    const [isActive, isOut] = [Boolean(active && !status.ending), Boolean(out || status.results?.[seat].forfeit)];
    return el(
      ".seat-card",
      { "data-seat": seat % 6, "data-active": isActive, "data-out": isOut, "data-long": name.length > MAX_SHORT_NAME },
      el(
        ".seat-line",
        Arena.seatMark(seat),
        el("span.name", name),
        isActive && el("span.visually-hidden", "to move"),
        isOut && el("span.tag.fault", "out"),
        score !== undefined && el("b.score", Arena.number(score)),
      ),
      more,
    );
  };

  /**
   * The buttons of a grid in live play. They stay while the others move, so that the keyboard keeps its place.
   * `button` makes one, which does nothing without an `onclick`. Tab stops only at the one that last had the focus.
   */
  Arena.gridButtons = () => {
    let cursor = null;
    function onfocus({ target }) {
      for (const other of target.closest("[role=group]").querySelectorAll("[data-key]")) other.tabIndex = -1;
      target.tabIndex = 0;
      cursor = target.dataset.key;
    }
    const button = (selector, key, attributes, ...content) =>
      el(selector, { ...attributes, onfocus, "data-key": key, "aria-disabled": String(!attributes.onclick) }, content);
    function group(selector, attributes, ...content) {
      const node = el(selector, { ...attributes, role: "group" }, content);
      const all = [...node.querySelectorAll("[data-key]")];
      const stop = all.find(({ dataset }) => dataset.key === cursor) ?? all[0];
      for (const one of all) one.tabIndex = one === stop ? 0 : -1;
      return node;
    }
    return { button, group };
  };

  /**
   * Draw `picture` in `container`. `names` are in seat order, and `viewer` is a seat or null.
   * Given `legal` moves, the view lets a person pick one, and calls `play` with its word.
   * In a free-form turn a scene's clicks go to `draft`. `status` is what the seat cards say, and the `ending`.
   */
  Arena.showBoard = (container, game, shown) => {
    const view = Arena.boards.get(game) ?? (shown.picture.scene ? sceneView : textView);
    container.classList.add("board");
    container.classList.toggle("plain", !Arena.boards.has(game));
    Arena.redraw(container, view({ viewer: null, legal: [], play: null, draft: null, status: {}, ...shown }));
  };
}
