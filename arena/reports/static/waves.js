// The rounds of a Swiss tournament, and the bracket of a knockout.
{
  const { el, href } = Arena;

  /** A match's card. It is a link only if it has a `link` and something to show there. */
  function card({ bots, gone, points, winners, note }, link) {
    const isBye = bots.length === 1;
    const lines = bots.map((bot, at) =>
      el(
        ".side",
        { "data-winner": winners.includes(bot), "data-gone": gone.includes(bot) },
        el("span.name", bot),
        el("span.points", isBye ? "bye" : points && Arena.number(points[at])),
      ),
    );
    const to = link && !gone.length && (isBye ? href("bot", bots[0]) : points && link);
    const attributes = { href: to, "data-bye": isBye, "data-void": gone.length > 0 };
    return el(to ? "a.match" : ".match", attributes, lines, note && el("small", note));
  }

  /** The cards of one wave. Addresses count waves and matches from 1. */
  const cards = (waves, wave) => waves[wave].matches.map((match, at) => card(match, href("match", wave + 1, at + 1)));

  function bracket(all, first) {
    const waves = all.slice(first);
    const slots = (at) => cards(all, first + at).map((one) => el(".slot", one));
    const column = ({ title }, at) => el(".stage", el("h3", title), el(".slots", slots(at)));
    // With more seats, a match's winners may go to different matches, which no line could show.
    const halving = waves.slice(1).every(({ matches }, at) => matches.length * 2 === waves[at].matches.length);
    const joined = halving && waves[0].matches.every(({ bots }) => bots.length <= 2);
    return el(".scroll", el(".bracket", { "data-joined": joined }, waves.map(column)));
  }

  /** A row of buttons that picks the wave to show, or to start from. The address keeps the choice. */
  function wavePicker(waves, words, first, draw) {
    const container = el("");
    const pick = (index) => {
      history.replaceState(history.state, "", href("waves", index + 1));
      show(index);
    };
    const show = (index) => {
      const buttons = waves.map(({ title }, at) =>
        el("button", { onclick: () => pick(at), "aria-pressed": String(at === index), "data-key": at }, title),
      );
      Arena.redraw(container, el(".choices", buttons), draw(index));
    };
    show(waves[words[0] - 1] ? words[0] - 1 : first);
    return container;
  }

  Arena.pages.set("match", {
    under: "waves",
    title: ([wave, match]) => `Match ${wave}.${match}`,
    async draw(context) {
      const { overview, words } = context;
      const wave = overview.waves[words[0] - 1];
      const match = wave?.matches[words[1] - 1];
      if (!match) return Arena.emptyPanel("There is no such match");
      // A Swiss pair may meet in several rounds, and a knockout's match has all of its group's games.
      const round = overview.bracket ? 0 : Number(words[0]);
      const query = { bots: match.bots, forfeits: false, round, isNeutral: true };
      return [
        Arena.section(wave.title, null, el(".matches", card(match))),
        match.points && (await Arena.gameList(context, "Games of this match", query)),
      ];
    },
  });

  Arena.pages.set("waves", {
    tab: ({ waves, bracket }) => waves.length > 0 && (bracket ? "Bracket" : "Rounds"),
    refreshes: true,
    draw({ overview, words }) {
      const { waves } = overview;
      const note = "A game gives a point for each bot beaten, and half for a tie. A match leads to its games.";
      const tieBreak = "A tied match goes to fewer forfeits, then the higher total score, then the bot drawn first.";
      if (!waves.length) return Arena.emptyPanel("This format has no bracket or rounds to show");
      if (!overview.bracket) {
        const round = (index) => el(".matches", cards(waves, index));
        return Arena.section("Rounds", note, wavePicker(waves, words, waves.length - 1, round));
      }
      const fits = waves.findIndex(({ matches }) => matches.length <= 8);
      const from = (index) => bracket(waves, index);
      const content = fits > 0 ? wavePicker(waves, words, fits, from) : from(0);
      return Arena.section("Bracket", `${note} ${tieBreak}`, content);
    },
  });
}
