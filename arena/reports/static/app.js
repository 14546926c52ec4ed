// The frame of the report: its heading, its tabs, and the page that the address names.
{
  const { el, href, counted } = Arena;
  const NOT_ANSWERING = "not answering";
  const MAX_WAIT_MS = 1000;
  const MAX_SHORT_NAME = 16;
  const THEME = "arena-theme";
  const visits = new Map();

  const wait = (ms) => new Promise((done) => setTimeout(done, ms));

  /** Add to an overview the look-ups that the pages need. */
  function withLookups(overview) {
    const size = overview.standings.length;
    const places = new Map(overview.standings.map((standing, place) => [standing.bot, place]));
    const records = new Map();
    for (const [one, other, kind] of overview.pairs) {
      const [own, back] = overview.pair_results[kind];
      records.set(one * size + other, own);
      records.set(other * size + one, back);
    }
    return {
      ...overview,
      places,
      hasLongNames: overview.standings.some(({ bot }) => bot.length > MAX_SHORT_NAME),
      record: (one, other) => records.get(one * size + other),
      shown: ({ bot }, key) => Arena.figure(overview.bots[places.get(bot)].shown[key]),
    };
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
    withStorage((storage) => storage.setItem(THEME, root.dataset.theme));
  }

  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // The browser may refuse storage, as in a mail's preview.
    }
  }

  /** The second click of a double click would undo the first, or land on whatever the first has put there. */
  function ignoreSecondClicks() {
    let isOnce = false;
    const onclick = (event) => {
      if (event.detail <= 1) isOnce = Boolean(event.target.closest?.('a[href^="#"], [data-once]'));
      else if (isOnce) {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    addEventListener("click", onclick, { capture: true });
  }

  /** The first overview. A live source is asked until it answers, and the plain page stays until then. */
  async function firstOverview(source) {
    for (;;) {
      try {
        return await source.overview();
      } catch (error) {
        if (!source.refreshMs) throw error;
        const status = document.querySelector(".status");
        status.textContent = NOT_ANSWERING;
        status.removeAttribute("data-complete");
        await wait(source.refreshMs);
      }
    }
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
      el("button.round.theme", { ...theme, "data-once": true }, Arena.icon("theme")),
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
   * A page in `Arena.pages` has `draw(context)`, and a `tab` or the name of the tab that it is `under`. One that `refreshes` is
   * drawn again when the overview changes; while somebody types in it, its `state.update(overview)` is called instead.
   */
  Arena.start = async (source) => {
    const [header, main] = [document.querySelector(".page-header"), document.querySelector("main")];
    let latest = await firstOverview(source);
    let overview = withLookups(latest);
    let controller = new AbortController();
    let visit = currentVisit();
    let drawn = null;
    let [isRefreshing, isLoading] = [false, false];

    function showHeading() {
      const [name] = address();
      const page = Arena.pages.get(name);
      header.classList.toggle("compact", Boolean(page?.compact));
      Arena.redraw(header, heading(overview, page?.under ?? name));
      const [tabs, current] = [header.querySelector("nav"), header.querySelector("[aria-current]")];
      if (current) tabs.scrollLeft = current.offsetLeft + current.offsetWidth - tabs.clientWidth;
    }

    /** Draw the page. If that fails `again`, what is shown stays. `drawn` is then null, so that it is tried later. */
    async function show(again = false) {
      controller.abort();
      const { signal } = (controller = new AbortController());
      const [[name, words], used] = [address(), overview];
      const page = Arena.pages.get(name);
      let content = Arena.emptyPanel("There is no such page", "The tabs above lead to all that this report holds.");
      let failed = false;
      try {
        if (page) content = await page.draw({ overview, source, words, signal, state: visit.state });
      } catch (error) {
        if (!error.unanswered && !error.status) console.error(error);
        failed = true;
        const later = Boolean(source.refreshMs) && " It will be tried again.";
        content = Arena.emptyPanel("This page could not be shown", error.message, later);
      }
      if (signal.aborted) return;
      drawn = failed ? null : used;
      showHeading();
      if (!(failed && again)) Arena.redraw(main, content);
      document.title = [page?.title?.(words) ?? page?.tab?.(overview), overview.name].filter(Boolean).join(" · ");
    }

    /** Ask a live source for its overview again. */
    async function update() {
      const newest = await source.overview().catch(() => ({ ...latest, complete: false, status: NOT_ANSWERING }));
      if (JSON.stringify(newest) === JSON.stringify(latest)) return;
      overview = withLookups((latest = newest));
      showHeading();
    }

    async function refresh() {
      if (isRefreshing || document.hidden) return;
      isRefreshing = true;
      try {
        await update();
        const isStale = drawn === null || (drawn !== overview && Arena.pages.get(address()[0])?.refreshes);
        if (!isStale || isLoading || latest.status === NOT_ANSWERING) return;
        if (main.querySelector(":active") || !getSelection().isCollapsed) return;
        const scrollers = () => [...main.querySelectorAll(".scroll")];
        const positions = scrollers().map((scroller) => scroller.scrollLeft);
        if (main.querySelector("input:focus:not([type=checkbox]), select:focus")) visit.state.update?.(overview);
        else await show(true);
        scrollers().forEach((scroller, at) => (scroller.scrollLeft = positions[at] ?? 0));
      } finally {
        isRefreshing = false;
      }
    }

    addEventListener("hashchange", async () => {
      visit.scroll = scrollY;
      const own = (visit = currentVisit());
      controller.abort();
      isLoading = true;
      if (source.refreshMs) await Promise.race([update(), wait(MAX_WAIT_MS)]);
      if (own !== visit) return;
      await show();
      if (own !== visit) return;
      isLoading = false;
      scrollTo(0, visit.scroll);
      if (!document.activeElement.matches("nav a, select, input")) main.focus({ preventScroll: true });
    });
    history.scrollRestoration = "manual";
    await show();
    if (!source.refreshMs) return;
    setInterval(refresh, source.refreshMs);
    addEventListener("online", refresh);
    document.addEventListener("visibilitychange", refresh);
  };

  withStorage((storage) => {
    if (storage.getItem(THEME)) document.documentElement.dataset.theme = storage.getItem(THEME);
  });
  ignoreSecondClicks();
}
