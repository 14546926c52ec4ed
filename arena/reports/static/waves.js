// The rounds of a Swiss tournament, and the bracket of a knockout.
{
  const { el, href } = Arena;

  function match({ bots, points, winners, note }) {
    const lines = bots.map((bot, at) =>
      el(
        ".side",
        { "data-winner": winners.includes(bot) },
        el("span.name", { title: bot }, bot),
        el("span.points", bots.length === 1 ? "bye" : points && Arena.number(points[at])),
      ),
    );
    const link = bots.length === 1 ? href("bot", bots[0]) : href("pair", bots[0], bots[1]);
    return el("a.match", { href: link, "data-bye": bots.length === 1 }, lines, note && el("small", note));
  }

  function bracket(waves) {
    const slot = (one) => el(".slot", match(one));
    const column = ({ title, matches }) => el(".stage", el("h3", title), el(".slots", matches.map(slot)));
    // With more seats, a match's winners may go to different matches, which no line could show.
    const halving = waves.slice(1).every(({ matches }, at) => matches.length * 2 === waves[at].matches.length);
    const joined = halving && waves[0].matches.every(({ bots }) => bots.length <= 2);
    return el(".scroll", el(".bracket", { "data-joined": joined }, waves.map(column)));
  }

  /** A row of buttons that picks the wave to show, or to start from. */
  function wavePicker(waves, state, first, draw) {
    const container = el("");
    const show = (index) => {
      state.wave = index;
      const buttons = waves.map(({ title }, at) =>
        el("button", { onclick: () => show(at), "aria-pressed": String(at === index), "data-key": at }, title),
      );
      Arena.redraw(container, el(".choices", buttons), draw(index));
    };
    show(state.wave ?? first);
    return container;
  }

  Arena.pages.set("waves", {
    tab: ({ waves, bracket }) => waves.length > 0 && (bracket ? "Bracket" : "Rounds"),
    refreshes: true,
    draw({ overview, state }) {
      const { waves } = overview;
      const note = "A game gives a point for each bot beaten, and half for a tie. A match leads to its games.";
      const tieBreak = "A tied match goes to fewer forfeits, then the higher total score, then the bot drawn first.";
      if (!waves.length) return Arena.emptyPanel("This format has no bracket or rounds to show");
      if (!overview.bracket) {
        const round = (index) => el(".matches", waves[index].matches.map(match));
        return Arena.section("Rounds", note, wavePicker(waves, state, waves.length - 1, round));
      }
      const fits = waves.findIndex(({ matches }) => matches.length <= 8);
      const from = (index) => bracket(waves.slice(index));
      const content = fits > 0 ? wavePicker(waves, state, fits, from) : from(0);
      return Arena.section("Bracket", `${note} ${tieBreak}`, content);
    },
  });
}
