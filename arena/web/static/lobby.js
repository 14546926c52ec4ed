// The page on which a person chooses a game and an opponent.
{
  const { el, href } = Arena;
  const { field, radios } = League;
  const AGAINST = [
    ["bot", "A bot", "Starts at once."],
    ["friend", "A friend", "You get a link to send."],
    ["anyone", "Anyone", "Whoever else is waiting."],
  ];

  /** This browser's seats: by table, the ticket, the game, the wish that opened it, and whether it is over. */
  League.seats = League.shelf("seats", 30);

  League.nameInput = () => {
    const oninput = ({ target }) => League.remember("name", target.value);
    return League.textInput({ value: League.recall("name"), placeholder: "Guest", maxlength: 40, oninput });
  };

  League.ownName = () => League.recall("name")?.trim() || "Guest";

  League.sitDown = async (wish) => {
    const { table, ticket } = await League.ask("POST", "tables", { json: { ...wish, name: League.ownName() } });
    League.seats.set(table, { ticket, game: wish.game, wish });
    location.hash = href("table", table);
  };

  function botList(offer, overview, wish) {
    const rank = (bot) => overview.places.get(bot) ?? Infinity;
    const builtins = offer.bots.filter((bot) => bot.startsWith("builtin:"));
    const entered = offer.bots.filter((bot) => !builtins.includes(bot)).sort((one, other) => rank(one) - rank(other));
    const option = (bot, label) => el("option", { value: bot, selected: bot === wish.bot }, label);
    const ranked = (bot) => {
      const standing = overview.standings[rank(bot)];
      return option(bot, standing?.games ? `${bot} (${Arena.ordinal(standing.rank)})` : bot);
    };
    return el(
      "select",
      { onchange: ({ target }) => (wish.bot = target.value) },
      entered.length > 0 && el("optgroup", { label: "In the league" }, entered.map(ranked)),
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

  function chooser(about, rules, overview, wish) {
    const holder = el("");

    function draw(change) {
      Object.assign(wish, change);
      const offer = about.games.find(({ name }) => name === wish.game) ?? about.games[0];
      const usual = offer.bots.includes("builtin:greedy") ? "builtin:greedy" : "builtin:random";
      wish.game = offer.name;
      if (!offer.bots.includes(wish.bot)) wish.bot = usual;
      if (!offer.seats.includes(wish.seats)) wish.seats = offer.seats[0];
      if (wish.seat >= wish.seats) wish.seat = null;

      const games = about.games.map(({ name, summary }) => [
        name,
        el("b", League.titleOf(rules, name), name === about.game && el("span.tag.won", "this league")),
        el("small", summary),
      ]);
      const waits = offer.waiting.includes(wish.seats);
      const opponents = AGAINST.map(([value, label, note]) => [
        value,
        el("b", label),
        el("small", value === "anyone" && waits ? "Somebody is waiting now." : note),
      ]);
      const counts = offer.seats.toSorted((one, other) => one - other).map((count) => [count, count]);
      const places = Array.from({ length: wish.seats }, (_, seat) => [seat, Arena.ordinal(seat + 1)]);
      const ownSeat = numberList([[null, "Drawn by lot"], ...places], wish.seat, (seat) => (wish.seat = seat));
      const players = numberList(counts, wish.seats, (seats) => draw({ seats }));
      players.dataset.key = "players";
      const details = el(
        ".field-line",
        wish.against === "bot" && [field("Bot", botList(offer, overview, wish)), field("Your seat", ownSeat)],
        counts.length > 1 && field("Players", players),
        field("Your name", League.nameInput()),
      );
      const start = { bot: "Start the game", friend: "Get a link", anyone: "Find an opponent" }[wish.against];
      const send = () => {
        League.remember("wish", wish);
        return League.sitDown(wish);
      };
      const form = League.form(
        send,
        el("button.primary", start),
        radios("options", "Game", games, wish.game, (game) => draw({ game })),
        radios("options", "Against", opponents, wish.against, (against) => draw({ against })),
        details,
      );
      Arena.redraw(holder, form);
    }

    draw();
    return holder;
  }

  async function unfinished(rules) {
    const open = [...League.seats.all()].filter(([, seat]) => !seat.over);
    const rows = await Promise.all(
      open.map(async ([id, seat]) => {
        const table = await League.ask("GET", `tables/${id}`).catch(League.nullIfMissing);
        if (!table || table.status === "over") return League.seats.set(id, { ...seat, over: true });
        const who = table.status === "waiting" ? "waiting for players" : table.names.join(", ");
        const words = el("p", el("b", League.titleOf(rules, table.game)), " ", el("span.faint", who));
        return el("li", words, el("a.button", { href: href("table", id) }, "Rejoin"));
      }),
    );
    return rows.some(Boolean) && Arena.section("Your unfinished games", null, el("ul.rows", rows));
  }

  Arena.pages.set("play", {
    tab: () => "Play",
    async draw({ overview, words: [bot] }) {
      const [about, rules] = await Promise.all([League.ask("GET", "league.json"), League.rules()]);
      const wish = { against: "bot", seat: null, ...League.recall("wish") };
      if (bot) Object.assign(wish, { game: about.game, against: "bot", bot });
      const note = "You need no token, and these games never change a rating.";
      return [await unfinished(rules), Arena.section("Play a game", note, chooser(about, rules, overview, wish))];
    },
  });
}
