// The page on which a person chooses a game and an opponent.
{
  const { el, href } = Arena;
  const { field, radios } = League;
  const AGAINST = [
    ["bot", "A bot", "Starts at once."],
    ["friend", "A friend", "You get a link to send."],
    ["anyone", "Anyone", "Whoever else is waiting."],
  ];

  const LEVELS = { random: "easy", greedy: "medium", lookahead: "hard", expert: "hardest" };

  /** The builtin bots from the easiest, and then the league's own from the best. */
  function botList(offer, overview, request) {
    const option = (bot, label) => el("option", { value: bot, selected: bot === request.bot }, label);
    const group = (label, options) => options.length > 0 && el("optgroup", { label }, options);
    // The bots in a game's own folder may have these names, and any strength.
    const levels = Arena.boards.has(offer.name) ? Object.keys(LEVELS) : ["random"];
    const builtin = (name) => option(`builtin:${name}`, levels.includes(name) ? `${name} (${LEVELS[name]})` : name);
    const builtins = offer.bots.flatMap((bot) => bot.match(/^builtin:(.*)/)?.[1] ?? []);
    const byLevel = new Set([...levels.filter((name) => builtins.includes(name)), ...builtins]);

    const place = (bot) => overview.places.get(bot) ?? overview.standings.length;
    const entered = offer.bots.filter((bot) => !bot.startsWith("builtin:") && !Object.hasOwn(offer.copies, bot));
    entered.sort((one, other) => place(one) - place(other));
    const ranked = (bot) => {
      const standing = overview.standings[place(bot)];
      return option(bot, standing?.games ? `${Arena.ordinal(standing.rank)}: ${bot}` : bot);
    };
    return el(
      "select",
      { required: true, onchange: ({ target }) => (request.bot = target.value) },
      request.bot === null && el("option", { value: "" }, "Choose a bot"),
      group("Built in", [...byLevel].map(builtin)),
      group("In the league", entered.map(ranked)),
    );
  }

  function numberList(choices, chosen, onchange) {
    const options = choices.map(([value, label]) => el("option", { selected: value === chosen }, label));
    return el("select", { onchange: ({ target }) => onchange(choices[target.selectedIndex][0]) }, options);
  }

  function newGameForm(info, rules, overview, request, signal) {
    const container = el("");

    function draw(change) {
      Object.assign(request, change);
      const offer = info.games.find(({ name }) => name === request.game) ?? info.games[0];
      const defaultBot = offer.bots.includes("builtin:greedy") ? "builtin:greedy" : "builtin:random";
      request.game = offer.name;
      if (Object.hasOwn(offer.copies, request.bot)) request.bot = offer.copies[request.bot];
      if (request.bot !== null && !offer.bots.includes(request.bot)) request.bot = defaultBot;
      if (!offer.seats.includes(request.seats)) request.seats = offer.seats[0];
      if (request.seat >= request.seats) request.seat = null;

      const games = info.games.map(({ name, summary }) => [
        name,
        el("b", League.titleOf(rules, name), name === info.game && el("span.tag.won", "this league")),
        el("small", summary),
      ]);
      const someoneWaits = offer.waiting.includes(request.seats);
      const opponents = AGAINST.map(([value, label, note]) => [
        value,
        el("b", label),
        el("small", value === "anyone" && someoneWaits ? "Somebody is waiting now." : note),
      ]);
      const counts = offer.seats.toSorted((one, other) => one - other).map((count) => [count, count]);
      const places = Array.from({ length: request.seats }, (_, seat) => [seat, Arena.ordinal(seat + 1)]);
      const ownSeat = numberList([[null, "By chance"], ...places], request.seat, (seat) => (request.seat = seat));
      const players = numberList(counts, request.seats, (seats) => draw({ seats }));
      players.dataset.key = "players";
      const details = el(
        ".field-line",
        request.against === "bot" && [
          el(".bot-field", field("Bot", botList(offer, overview, request))),
          field("You go", ownSeat),
        ],
        counts.length > 1 && field("Players", players),
        field("Your name", League.nameInput()),
      );
      const start = { bot: "Start the game", friend: "Get a link", anyone: "Find an opponent" }[request.against];
      const send = () => {
        const chosen = { ...request, bot: request.bot ?? defaultBot };
        League.save("last game", chosen);
        return League.openGame(chosen, signal);
      };
      const form = League.form(
        send,
        el("button.primary", start),
        radios("options", "Game", games, request.game, (game) => draw({ game })),
        radios("options", "Against", opponents, request.against, (against) => draw({ against })),
        details,
      );
      Arena.redraw(container, form);
    }

    draw();
    return container;
  }

  async function unfinishedGames(rules) {
    const open = [...League.tickets.all()].filter(([, seat]) => !seat.over && !seat.left);
    const rows = await Promise.all(
      open.map(async ([id]) => {
        const live = await League.json("GET", `tables/${id}`).catch(League.nullIfMissing);
        if (!live || live.status === "over") return League.markSeat(id, { over: true });
        const who = live.status === "waiting" ? "waiting for players" : live.names.join(", ");
        const words = el("p", el("b", League.titleOf(rules, live.game)), " ", el("span.faint", who));
        return el("li", words, el("a.button", { href: href("table", id) }, "Rejoin"));
      }),
    );
    return rows.some(Boolean) && Arena.section("Your unfinished games", null, el("ul.rows", rows));
  }

  Arena.pages.set("play", {
    tab: () => "Play",
    async draw({ overview, words: [bot], signal }) {
      League.ignoreDoubleClicks(signal);
      const [info, rules] = await Promise.all([League.json("GET", "league.json"), League.rules()]);
      const request = { against: "bot", seat: null, ...League.load("last game") };
      const isKnown = info.games.some(({ name, bots }) => name === info.game && bots.includes(bot));
      if (bot) Object.assign(request, { game: info.game, against: "bot", bot: isKnown ? bot : null });
      const unknown = bot && !isKnown && el("p.error-line", `No bot named “${bot}” plays here. Choose another.`);
      const note = "Anybody can play. These games never change the leaderboard.";
      const form = newGameForm(info, rules, overview, request, signal);
      return [await unfinishedGames(rules), Arena.section("Play a game", note, unknown, form)];
    },
  });
}
