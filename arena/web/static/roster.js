// The roster on the organiser's page: who has submitted, with each entrant's token and extension.
{
  const { el } = Arena;
  const POLL_MS = 5000;
  const TAGS = { submitted: "span.tag.won", checking: "span.tag" };
  const asOrganiser = (request) => ({ ...request, token: League.organiser.token });
  const WORDS = { absent: "not submitted", failed: "failed the check" };
  const hasNoBot = ({ status }) => ["absent", "failed", "withdrawn"].includes(status);

  /** One entrant's row. Its `show` draws newer facts, and leaves an open token or form as it is. */
  function entrantRow(closes, update) {
    const [facts, errorLine, extra] = [el(""), League.errorLine(), el(".extra")];
    let [entrant, drawn] = [null, ""];
    const toggle = (kind, draw) => () => {
      extra.dataset.kind = extra.dataset.kind === kind ? "" : kind;
      Arena.redraw(extra, extra.dataset.kind === kind && draw());
    };
    const tokenBox = (token) =>
      token
        ? League.copyable(`The token of ${entrant.name}`, token)
        : el("p.note", "This machine has no copy of it. It still works, and New token replaces it.");
    async function reissue() {
      const { token } = await League.json("POST", "roster/token", asOrganiser({ query: { name: entrant.id } }));
      entrant.token = token;
      extra.dataset.kind = "token";
      Arena.redraw(extra, tokenBox(token), el("p.note", "The old token no longer works."));
    }
    const extended = () => Promise.all([toggle("")(), update()]);
    const extensionForm = () => League.extensionForm(entrant.id, entrant.extension ?? closes, extended);
    const buttons = el(
      ".actions",
      el("button", { onclick: toggle("token", () => tokenBox(entrant.token)) }, "Token"),
      League.confirmButton("New token", "End the old token?", () => errorLine.showFailure(reissue)),
      closes && el("button", { onclick: toggle("extension", extensionForm) }, "Extension"),
    );
    const row = el("li", facts, buttons, errorLine, extra);
    row.show = (newer) => {
      const { name, id, status, submitted, extension } = (entrant = newer);
      const notes = [id, submitted && League.dateText(submitted), extension && `may submit until ${extension.text}`];
      const note = notes.filter(Boolean).join(" · ");
      if (drawn === (drawn = `${name} ${status} ${note}`)) return;
      const tag = el(TAGS[status] ?? "span.tag.fault", WORDS[status] ?? status);
      Arena.redraw(facts, el(".name-row", el("span.name", name), tag), el("p.note", note));
    };
    return row;
  }

  League.rosterSection = async ({ closes }) => {
    const [count, warnings, list, errorLine] = [el("p"), el(".stack"), el("ul.rows.roster"), League.errorLine()];
    const onlyMissing = el("input", { type: "checkbox", onchange: () => show() });
    const rows = new Map();
    let entrants = [];

    function show() {
      const missing = entrants.filter(hasNoBot);
      count.textContent = `${Arena.counted(entrants.length, "entrant")}, ${missing.length} with no bot.`;
      const wanted = (onlyMissing.checked ? missing : entrants).map((entrant) => {
        if (!rows.has(entrant.id)) rows.set(entrant.id, entrantRow(closes, update));
        rows.get(entrant.id).show(entrant);
        return rows.get(entrant.id);
      });
      const same = wanted.length === list.children.length && wanted.every((row, at) => row === list.children[at]);
      if (!same) Arena.redraw(list, wanted);
    }

    const update = () =>
      errorLine.showFailure(async () => {
        const roster = await League.json("GET", "roster", asOrganiser());
        entrants = roster.entrants;
        const lines = roster.warnings.map((warning) => el("p.error-line", Arena.prose(Arena.capitalise(warning))));
        Arena.redraw(warnings, lines);
        show();
      });
    const download = () => errorLine.showFailure(() => League.download("roster.csv", asOrganiser(), "tokens.csv"));

    const filter = el("label.check", onlyMissing, "Only those with no bot");
    const controls = el(".result", count, el(".actions", filter, el("button", { onclick: download }, "Download tokens")));
    const note = "Only you see this list. Of all that it holds, only the names are public.";
    const section = Arena.section("Roster", note, el(".stack", controls, errorLine, warnings, list));
    await update();
    League.poll(section, POLL_MS, update);
    return section;
  };
}
