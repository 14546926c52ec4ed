// The frame of the report: its heading, its tabs, and the page that the address names.
{
  const { el, href, counted } = Arena;
  const NOT_ANSWERING = "not answering";
  const visits = new Map();

  /** Add to an overview the look-ups that the pages need. */
  function withLookups(overview) {
    const size = overview.standings.length;
    const places = new Map(overview.standings.map((standing, place) => [standing.bot, place]));
    const records = new Map();
    for (const [one, other, wins, draws, losses, ...back] of overview.pairs) {
      records.set(one * size + other, [wins, draws, losses]);
      records.set(other * size + one, back.length ? back : [losses, draws, wins]);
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

  /** A page's state and how far it was scrolled, for the browser's Back button to bring back. */
  function currentVisit() {
    if (!visits.has(history.state)) {
      history.replaceState(Math.random(), "");
      visits.set(history.state, { state: {}, scroll: 0 });
    }
    return visits.get(history.state);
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
      el("p.subtitle", `${overview.game} · ${overview.format}`),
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

  /**
   * Show the report that `source` gives: `overview()`, `games(query)`, `replay(id)`, and `refreshMs` if it is live.
   * A page in `Arena.pages` has `draw(context)`, and a `tab` or the name of the tab that it is `under`.
   */
  Arena.start = async (source) => {
    const [header, main] = [document.querySelector(".page-header"), document.querySelector("main")];
    let latest = await source.overview();
    let overview = withLookups(latest);
    let controller = new AbortController();
    let visit = currentVisit();

    function showHeading() {
      const [name] = address();
      const page = Arena.pages.get(name);
      header.classList.toggle("compact", Boolean(page?.compact));
      Arena.redraw(header, heading(overview, page?.under ?? name));
      const [tabs, current] = [header.querySelector("nav"), header.querySelector("[aria-current]")];
      if (current) tabs.scrollLeft = current.offsetLeft + current.offsetWidth - tabs.clientWidth;
    }

    async function show() {
      controller.abort();
      const { signal } = (controller = new AbortController());
      const [name, words] = address();
      const page = Arena.pages.get(name);
      let content = Arena.emptyPanel("There is no such page", "The tabs above lead to all that this report holds.");
      try {
        if (page) content = await page.draw({ overview, source, words, signal, state: visit.state });
      } catch (error) {
        console.error(error);
        content = Arena.emptyPanel("This page could not be shown", error.message);
      }
      if (signal.aborted) return;
      showHeading();
      Arena.redraw(main, content);
      document.title = [page?.title?.(words) ?? page?.tab?.(overview), overview.name].filter(Boolean).join(" · ");
    }

    /** Ask a live source for its overview again, and return whether that has changed. */
    async function update() {
      const unanswered = { ...latest, complete: false, status: NOT_ANSWERING };
      const newest = await source.overview().catch(() => unanswered);
      if (JSON.stringify(newest) === JSON.stringify(latest)) return false;
      overview = withLookups((latest = newest));
      return true;
    }

    async function refresh() {
      const busy = main.querySelector("input:focus, select:focus, :active") || !getSelection().isCollapsed;
      if (!busy && !document.hidden && (await update())) {
        const scrollers = () => [...document.querySelectorAll("nav, .scroll")];
        const positions = scrollers().map((scroller) => scroller.scrollLeft);
        if (Arena.pages.get(address()[0])?.refreshes && latest.status !== NOT_ANSWERING) await show();
        else showHeading();
        scrollers().forEach((scroller, at) => (scroller.scrollLeft = positions[at] ?? 0));
      }
      setTimeout(refresh, source.refreshMs);
    }

    addEventListener("hashchange", async () => {
      visit.scroll = scrollY;
      visit = currentVisit();
      controller.abort();
      if (source.refreshMs) await update();
      await show();
      scrollTo(0, visit.scroll);
      if (!document.activeElement.matches("nav a, select, input")) main.focus({ preventScroll: true });
    });
    history.scrollRestoration = "manual";
    await show();
    if (source.refreshMs) setTimeout(refresh, source.refreshMs);
  };
}
