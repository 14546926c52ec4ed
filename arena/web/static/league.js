// Starts the report's pages on the server's data, with the league's own among them.
{
  const { el, href, pages } = Arena;
  const REFRESH_MS = 3000;
  // A stored game's id. That of a people's game is longer, and it has no chatter to show.
  const STORED = /^[0-9a-f]{16}$/;
  let lastReplay = null;

  /** Let `change` add to what one of the report's pages draws. */
  function extend(name, change) {
    const page = pages.get(name);
    pages.set(name, { ...page, draw: async (context) => change(await page.draw(context), context) });
  }

  const offer = (link, title, words) =>
    el("a.offer", { href: link, "data-key": title }, el("b", title), el("span", words));

  extend("leaderboard", (content) => [
    content,
    el(
      ".halves",
      offer(href("submit"), "Enter a bot", "Start from one that already works, in the language you like."),
      offer(href("play"), "Play a game yourself", "Against a bot, a friend, or whoever is waiting."),
    ),
  ]);

  extend("bot", (content, { words: [name] }) => {
    const challenge = el("a.button.challenge", { href: href("play", name), "data-key": "play" }, "Play against it");
    content[0]?.append(challenge);
    return content;
  });

  extend("game", async (content) => [content, STORED.test(lastReplay?.id) && (await League.chatter(lastReplay))]);

  // On a phone only the first few tabs are in sight.
  for (const name of ["pairs", "games", "rules", "run", "organiser"]) {
    const page = pages.get(name);
    pages.delete(name);
    pages.set(name, page);
  }

  document.querySelector("footer").append(" · ", el("a", { href: href("organiser") }, "Organiser"));

  Arena.start({
    refreshMs: REFRESH_MS,
    overview: () => League.ask("GET", "overview.json"),
    games: ({ bots, ...query }) =>
      League.ask("GET", "games.json", { query: [...bots.map((bot) => ["bot", bot]), ...Object.entries(query)] }),
    async replay(id) {
      const found = /^\w+$/.test(id) && (await League.ask("GET", `games/${id}.json`).catch(League.nullIfMissing));
      return (lastReplay = found || null);
    },
  });
}
