// The page on which a person chooses a game and an opponent.
{
  const { el, href } = Arena;
  const { field, radios } = League;
  const AGAINST = [
    ["bot", "A bot", "Starts at once."],
    ["friend", "A friend", "You get a link to send."],
    ["anyone", "Anyone", "Whoever else is waiting."],
  ];

  /** This browser's seats, by live game: the ticket, the game, the request that opened it, and whether it is over. */
  League.tickets = League.storedMap("seats", 30);

  League.nameInput = () => {
    const oninput = ({ target }) => League.save("name", target.value);
    return League.textInput({ value: League.load("name"), placeholder: "Guest", maxlength: 40, oninput });
  };

  League.ownName = () => League.load("name")?.trim() || "Guest";

  League.openGame = async (request) => {
    const { table, ticket } = await League.json("POST", "tables", { json: { ...request, name: League.ownName() } });
    League.tickets.set(table, { ticket, game: request.game, request });
    location.hash = href("table", table);
  };

  function botList(offer, overview, request) {
    const rank = (bot) => overview.places.get(bot) ?? Infinity;
    const builtins = offer.bots.filter((bot) => bot.startsWith("builtin:"));
    const leagueBots = offer.bots.filter((bot) => !builtins.includes(bot));
    leagueBots.sort((one, other) => rank(one) - rank(other));
    const option = (bot, label) => el("option", { value: bot, selected: bot === request.bot }, label);
    const ranked = (bot) => {
      const standing = overview.standings[rank(bot)];
      return option(bot, standing?.games ? `${bot} (${Arena.ordinal(standing.rank)})` : bot);
    };
    return el(
      "select",
      { onchange: ({ target }) => (request.bot = target.value) },
      leagueBots.length > 0 && el("optgroup", { label: "In the league" }, leagueBots.map(ranked)),
      el(
        "optgroup",
        { label: "Built in" },
        builtins.map((bot) => option(bot, bot.replace("builtin:", ""))),
      ),
    );
  }

  function numberList(choices, chosen, onchange) {
    const options = choices.map(([value, label]) => el("option", { selected: value === chosen }, label));
    return el("select", { onchange: ({ target }) => onchange(choices[target.selectedIndex][0]) }, options);
  }

  function newGameForm(info, rules, overview, request) {
    const container = el("");

    function draw(change) {
      Object.assign(request, change);
      const offer = info.games.find(({ name }) => name === request.game) ?? info.games[0];
      const defaultBot = offer.bots.includes("builtin:greedy") ? "builtin:greedy" : "builtin:random";
      request.game = offer.name;
      if (!offer.bots.includes(request.bot)) request.bot = defaultBot;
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
      const ownSeat = numberList([[null, "Random"], ...places], request.seat, (seat) => (request.seat = seat));
      const players = numberList(counts, request.seats, (seats) => draw({ seats }));
      players.dataset.key = "players";
      const details = el(
        ".field-line",
        request.against === "bot" && [field("Bot", botList(offer, overview, request)), field("Your seat", ownSeat)],
        counts.length > 1 && field("Players", players),
        field("Your name", League.nameInput()),
      );
      const start = { bot: "Start the game", friend: "Get a link", anyone: "Find an opponent" }[request.against];
      const send = () => {
        League.save("last game", request);
        return League.openGame(request);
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
    const open = [...League.tickets.all()].filter(([, seat]) => !seat.over);
    const rows = await Promise.all(
      open.map(async ([id, seat]) => {
        const live = await League.json("GET", `tables/${id}`).catch(League.nullIfMissing);
        if (!live || live.status === "over") return League.tickets.set(id, { ...seat, over: true });
        const who = live.status === "waiting" ? "waiting for players" : live.names.join(", ");
        const words = el("p", el("b", League.titleOf(rules, live.game)), " ", el("span.faint", who));
        return el("li", words, el("a.button", { href: href("table", id) }, "Rejoin"));
      }),
    );
    return rows.some(Boolean) && Arena.section("Your unfinished games", null, el("ul.rows", rows));
  }

  Arena.pages.set("play", {
    tab: () => "Play",
    async draw({ overview, words: [bot] }) {
      const [info, rules] = await Promise.all([League.json("GET", "league.json"), League.rules()]);
      const request = { against: "bot", seat: null, ...League.load("last game") };
      if (bot) Object.assign(request, { game: info.game, against: "bot", bot });
      const note = "You need no token, and these games never change a rating.";
      const form = newGameForm(info, rules, overview, request);
      return [await unfinishedGames(rules), Arena.section("Play a game", note, form)];
    },
  });
}
