// The frame of the report: its heading, its tabs, and the page that the address names.
{
  const { el, href, counted } = Arena;

  /** Add to an overview the look-ups that the pages need. */
  function indexed(overview) {
    const size = overview.standings.length;
    const places = new Map(overview.standings.map((standing, place) => [standing.bot, place]));
    const records = new Map();
    for (const [one, other, wins, draws, losses] of overview.pairs) {
      records.set(one * size + other, [wins, draws, losses]).set(other * size + one, [losses, draws, wins]);
    }
    return { ...overview, places, record: (one, other) => records.get(one * size + other) };
  }

  function address() {
    try {
      const [name, ...words] = location.hash.replace(/^#\/?/, "").split("/").map(decodeURIComponent);
      return [name || "leaderboard", words];
    } catch {
      return ["", []];
    }
  }

  function switchTheme() {
    const root = document.documentElement;
    const dark = (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
    root.dataset.theme = dark ? "light" : "dark";
  }

  function heading(overview, current) {
    const tabs = [...Arena.pages]
      .map(([name, page]) => [name, page.tab?.(overview)])
      .filter(([, label]) => label)
      .map(([name, label]) =>
        el("a", { href: href(name), "data-key": name, "aria-current": name === current && "page" }, label),
      );
    const theme = { onclick: switchTheme, "data-key": "theme", "aria-label": "Switch between light and dark" };
    return el(
      ".page",
      el("button.round.theme", theme, Arena.icon("theme")),
      el("p.eyebrow", `${overview.game} · ${overview.format}`),
      el("h1", overview.name),
      el(
        "p.facts",
        el("span", counted(overview.standings.length, "bot")),
        el("span", counted(overview.games, "game")),
        el("span.status", { "data-complete": overview.complete }, overview.status),
      ),
      el("nav", { "aria-label": "Views" }, tabs),
    );
  }

  /** Show the report that `source` gives. See docs/reports.md for what a source and a page are. */
  Arena.start = async (source) => {
    const [masthead, main] = [document.querySelector(".masthead"), document.querySelector("main")];
    let latest = await source.overview();
    let overview = indexed(latest);
    let showing = new AbortController();
    let kept = {};

    async function show() {
      showing.abort();
      const { signal } = (showing = new AbortController());
      const [name, words] = address();
      const page = Arena.pages.get(name);
      let content = Arena.missing("There is no such page", "The tabs above lead to all that this report holds.");
      try {
        if (page) content = await page.draw({ overview, source, words, signal, kept });
      } catch (error) {
        console.error(error);
        content = Arena.missing("This page could not be shown", error.message);
      }
      if (signal.aborted) return;
      Arena.redraw(masthead, heading(overview, page?.under ?? name));
      Arena.redraw(main, content);
      masthead.classList.toggle("compact", Boolean(page?.compact));
      document.title = [page?.title?.(words) ?? page?.tab?.(overview), overview.name].filter(Boolean).join(" · ");
    }

    async function refresh() {
      const fresh = await source.overview().catch(() => latest);
      const busy = main.querySelector("input:focus, select:focus") || !getSelection().isCollapsed;
      if (!busy && JSON.stringify(fresh) !== JSON.stringify(latest)) {
        overview = indexed((latest = fresh));
        const [name] = address();
        const page = Arena.pages.get(name);
        if (page?.refreshes) await show();
        else Arena.redraw(masthead, heading(overview, page?.under ?? name));
      }
      setTimeout(refresh, source.refreshMs);
    }

    addEventListener("hashchange", async () => {
      kept = {};
      await show();
      scrollTo(0, 0);
      if (!masthead.contains(document.activeElement)) main.focus({ preventScroll: true });
    });
    await show();
    if (source.refreshMs) setTimeout(refresh, source.refreshMs);
  };
}
