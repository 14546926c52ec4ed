// The organiser's page: closes submissions, extends the deadline, withdraws bots and reissues keys.
{
  const { el } = Arena;
  const asOrganiser = (request) => ({ ...request, token: League.organiser.token });

  function row(status, { roster, closes }, redraw) {
    return League.botRow(status, ({ bot, state, submitted }, { errorLine, extra, setWithdrawn }) => {
      async function reissue() {
        const { key } = await League.json("POST", "bots/key", asOrganiser({ query: { name: bot } }));
        if (League.keys.get(bot)) League.keys.set(bot, key);
        const advice = el("p.note", "Give this to its author. It is shown only now, and the old key no longer works.");
        Arena.redraw(extra, League.copyable(`The new key of ${bot}`, key), advice);
      }
      const extend = () => Arena.redraw(extra, League.extensionForm(bot, status.extension ?? closes, redraw));
      return [
        submitted && closes && !roster && el("button", { onclick: extend }, "Extension"),
        submitted && !roster && League.confirmButton("New key", "End the old key?", () => errorLine.showFailure(reissue)),
        state === "withdrawn" && el("button", { onclick: () => setWithdrawn(false) }, "Bring back"),
      ];
    });
  }

  async function dashboard(redraw) {
    const bots = await League.json("GET", "bots", asOrganiser());
    const info = await League.json("GET", "league.json");
    const { closed, open, closes, roster } = info;
    const errorLine = League.errorLine();
    const toggle = () =>
      errorLine.showFailure(async () => {
        await League.json("PUT", "submissions", asOrganiser({ json: { open: !open } }));
        await Promise.all([League.showDeadline(), redraw()]);
      });
    const signOut = () => {
      League.organiser.token = "";
      redraw();
    };
    const state = el(
      "",
      el("h2", closed ? "Submissions are closed" : "Submissions are open"),
      el("p.note", closed ?? `Anybody with ${roster ? "a personal" : "the entrants’"} token can submit.`),
    );
    const close = closes?.seconds_left < 0 ? "Close despite extensions" : "Close submissions";
    const buttons = el(
      ".actions",
      el("button.primary", { onclick: toggle, "data-key": "open" }, open ? close : "Open submissions"),
      el("button", { onclick: signOut }, "Sign out"),
    );
    const note = "A withdrawn bot’s games stop counting, and nothing is deleted.";
    const rows = bots.length ? el("ul.rows", bots.map((bot) => row(bot, info, redraw))) : el("p", "There is none yet.");
    const extension =
      closes && el("details", el("summary", "Extend the deadline for all"), League.extensionForm(null, closes, redraw));
    const identical = [...new Set(bots.map((bot) => bot.identical).filter(Boolean))].map((line) => el("p", line));
    return [
      el("section.panel.stack", el(".result", state, buttons), errorLine, extension),
      identical.length > 0 && Arena.section("Identical entries", "Only you see this.", el(".sentences", identical)),
      roster && (await League.rosterSection(info)),
      Arena.section("Bots", note, rows),
    ];
  }

  function signIn(redraw) {
    const token = League.textInput({ type: "password", required: true });
    async function send() {
      await League.json("GET", "bots", { token: token.value.trim() });
      League.organiser.token = token.value.trim();
      await redraw();
    }
    const note = Arena.prose("`arena serve` printed it, or took it from `ARENA_ADMIN_TOKEN`.");
    const form = League.form(send, el("button.primary", "Sign in"), League.field("Organiser’s token", token, note));
    return el("section.panel.centred", el("h2.title", "For the organiser"), form);
  }

  Arena.pages.set("organiser", {
    tab: () => (League.organiser.token || location.hash === Arena.href("organiser")) && "Organiser",
    async draw() {
      const container = el(".stack");
      async function redraw() {
        const unlessStale = (error) => (error.status === 401 ? (League.organiser.token = "") : Promise.reject(error));
        const content = League.organiser.token && (await dashboard(redraw).catch(unlessStale));
        Arena.redraw(container, content || signIn(redraw));
      }
      await redraw();
      return container;
    },
  });
}
