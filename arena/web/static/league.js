// Starts the report's pages on the server's data, with the league's own among them.
{
  const { el, href, pages } = Arena;
  const REFRESH_MS = 3000;
  // A stored game's id. That of a live game is longer, and it has no round and no debug output.
  const STORED = /^[0-9a-f]{16}$/;
  let lastReplay = null;

  /** Let `change` add to what one of the report's pages draws. */
  function extend(name, change) {
    const page = pages.get(name);
    pages.set(name, { ...page, draw: async (context) => change(await page.draw(context), context) });
  }

  const linkCard = (link, title, text) =>
    el("a.link-card", { href: link, "data-key": title }, el("b", title), el("span", text));

  // People cannot play under a referee program.
  const play = pages.get("play");
  pages.set("play", { ...play, tab: (overview) => overview.playable && play.tab(overview) });

  extend("leaderboard", (content, { overview }) => [
    content,
    el(
      ".halves",
      linkCard(href("submit"), "Enter a bot", "Send a program, and see how it does against the others."),
      overview.playable && linkCard(href("play"), "Play a game yourself", "Against a bot, a friend, or anyone."),
    ),
  ]);

  extend("bot", (content, { overview, words: [name] }) => {
    const link = el("a.button.play-against", { href: href("play", name), "data-key": "play" }, "Play against it");
    if (overview.playable && overview.places.has(name)) content[0].append(link);
    return content;
  });

  extend("game", (content) => [content, STORED.test(lastReplay?.id) && League.debugOutput(lastReplay)]);

  // Play and Submit come straight after the leaderboard.
  for (const name of ["pairs", "games", "rules", "run", "organiser"]) {
    const page = pages.get(name);
    pages.delete(name);
    pages.set(name, page);
  }

  document.querySelector("footer").append(" · ", el("a", { href: href("organiser") }, "Organiser"));

  League.followDeadline();

  Arena.start({
    refreshMs: REFRESH_MS,
    overview: () => League.json("GET", "overview.json"),
    games: ({ bots, ...query }) =>
      League.json("GET", "games.json", { query: [...bots.map((bot) => ["bot", bot]), ...Object.entries(query)] }),
    async replay(id) {
      const found = /^\w+$/.test(id) && (await League.json("GET", `games/${id}.json`).catch(League.nullIfMissing));
      lastReplay = found ? { ...found, round: STORED.test(id) ? found.round : null } : null;
      return lastReplay;
    },
  });
}
