// The organiser's page: closes submissions, extends the deadline, withdraws bots and reissues keys.
{
  const { el } = Arena;
  const POLL_MS = 5000;
  const asOrganiser = (request) => ({ ...request, token: League.organiser.token });

  /** All that the page shows, or null if the league refuses the token. */
  async function load() {
    const request = asOrganiser();
    try {
      const [bots, info] = await Promise.all([League.json("GET", "bots", request), League.json("GET", "league.json")]);
      // The organiser may be in the middle of changing the roster's file, and needs the rest of the page meanwhile.
      const unreadable = (error) => (error.status === 422 ? { warnings: [error.message] } : Promise.reject(error));
      return { bots, info, roster: info.roster && (await League.json("GET", "roster", request).catch(unreadable)) };
    } catch (error) {
      return [401, 429].includes(error.status) ? null : Promise.reject(error);
    }
  }

  function botButtons(status, { errorLine, drawer, setWithdrawn }, update) {
    const { bot, state, submitted, extension, hasKey, closes } = status;
    async function reissue() {
      const { key } = await League.json("POST", "bots/key", asOrganiser({ query: { name: bot } }));
      if (League.keys.get(bot)) League.keys.set(bot, key);
      const advice = el("p.note", "Give this to its author. It is shown only now, and the old key no longer works.");
      drawer.open("key", League.copyable(`The new key of ${bot}`, key), advice);
    }
    const extended = () => update().then(drawer.close);
    const extend = drawer.toggle("extension", () => League.extensionForm(bot, extension ?? closes, extended));
    return [
      submitted && hasKey && closes && el("button", { onclick: extend, "data-key": "extension" }, "Extension"),
      submitted && hasKey && League.confirmButton("New key", "End the old key?", () => errorLine.showFailure(reissue)),
      state === "withdrawn" && League.button("button", "Bring back", () => setWithdrawn(false), errorLine),
    ];
  }

  /** Whether submissions are open, with the buttons that change that. It has `show(info)`. */
  function submissionsPanel(update, signOut) {
    const errorLine = League.errorLine();
    const state = League.part(".result", (closed, open, roster, isLate) => {
      async function toggle() {
        await League.json("PUT", "submissions", asOrganiser({ json: { open: !open } }));
        await update();
      }
      const close = isLate ? "Close despite extensions" : "Close submissions";
      return [
        el(
          "",
          el("h2", closed ? "Submissions are closed" : "Submissions are open"),
          el("p.note", closed ?? `Anybody with ${roster ? "a personal" : "the entrants’"} token can submit.`),
        ),
        el(
          ".actions",
          League.button("button.primary", open ? close : "Open submissions", toggle, errorLine),
          el("button", { onclick: signOut }, "Sign out"),
        ),
      ];
    });
    const extension = League.part(".stack", (closes) => {
      const summary = el("summary", "Extend the deadline for all");
      return closes && el("details", summary, League.extensionForm(null, closes, update));
    });
    const panel = el("section.panel.stack", state, errorLine, extension);
    panel.show = ({ closed, open, roster, closes }) => {
      state.show(closed, open, roster, closes?.seconds_left < 0);
      extension.show(closes);
    };
    return panel;
  }

  function dashboard(first, signOut) {
    const update = League.updater(load, (loaded) => page.isConnected && (loaded ? show(loaded) : signOut()));
    const submissions = submissionsPanel(update, signOut);
    const identical = League.part(".stack", (lines) => {
      const sentences = el(".sentences", el("p.note", "Only you see this."), lines.map((line) => el("p", line)));
      const summary = el("summary", `Identical entries: ${Arena.counted(lines.length, "group")}`);
      return lines.length > 0 && el("details.panel", summary, sentences);
    });
    const entrants = first.roster && League.rosterSection(update);
    const makeRow = () => League.botRow((status, parts) => botButtons(status, parts, update), update);
    const [list, none] = [League.rowList("ul.rows", ({ bot }) => bot, makeRow), el("p", "There is none yet.")];
    const note = "A withdrawn bot’s games stop counting, and nothing is deleted.";
    const page = el(".stack", submissions, identical, entrants, Arena.section("Bots", note, list, none));

    function show({ bots, info, roster }) {
      League.showDeadline(info);
      submissions.show(info);
      identical.show([...new Set(bots.map((bot) => bot.identical).filter(Boolean))]);
      if (entrants && roster) entrants.show(roster, info.closes);
      list.show(bots.map((bot) => ({ ...bot, hasKey: !info.roster, closes: info.closes })));
      none.hidden = bots.length > 0;
    }
    show(first);
    League.poll(page, POLL_MS, update);
    return page;
  }

  function signIn(enter) {
    const token = League.textInput({ type: "password", required: true });
    async function send() {
      await League.json("GET", "bots", { token: token.value.trim() });
      League.organiser.token = token.value.trim();
      await enter();
    }
    const note = Arena.prose("`arena serve` printed it, or took it from `ARENA_ADMIN_TOKEN`.");
    const form = League.form(send, el("button.primary", "Sign in"), League.field("Organiser’s token", token, note));
    return el("section.panel.centred", el("h2.title", "For the organiser"), form);
  }

  Arena.pages.set("organiser", {
    tab: () => (League.organiser.token || location.hash === Arena.href("organiser")) && "Organiser",
    async draw() {
      const page = League.formsPage();
      function signOut() {
        League.organiser.token = "";
        Arena.redraw(page, signIn(enter));
      }
      async function enter() {
        const loaded = League.organiser.token && (await load());
        if (loaded) Arena.redraw(page, dashboard(loaded, signOut));
        else signOut();
      }
      await enter();
      return page;
    },
  });
}
