// The roster on the organiser's page: who has submitted, with each entrant's token and extension.
{
  const { el } = Arena;
  const TAGS = { submitted: "span.tag.won", checking: "span.tag" };
  const asOrganiser = (request) => ({ ...request, token: League.organiser.token });
  const WORDS = { absent: "not submitted", failed: "failed the check" };
  const hasNoBot = ({ status }) => ["absent", "failed", "withdrawn"].includes(status);

  function entrantFacts({ name, id, status, submitted, extension }) {
    const notes = [id, submitted && League.dateText(submitted), extension && `may submit until ${extension.text}`];
    const tag = el(TAGS[status] ?? "span.tag.fault", WORDS[status] ?? status);
    return [el(".name-row", el("span.name", name), tag), el("p.note", notes.filter(Boolean).join(" · "))];
  }

  /** One entrant's row. Its `show` draws newer facts, and leaves an open token or form as it is. */
  function entrantRow(entrant, update) {
    const [facts, errorLine, drawer] = [League.part("", entrantFacts), League.errorLine(), League.drawer()];
    const tokenBox = () =>
      entrant.token
        ? League.copyable(`The token of ${entrant.name}`, entrant.token)
        : el("p.note", "This machine has no copy of it. It still works, and New token replaces it.");
    async function reissue() {
      const { token } = await League.json("POST", "roster/token", asOrganiser({ query: { name: entrant.id } }));
      entrant.token = token;
      drawer.open("token", tokenBox(), el("p.note", "The old token no longer works."));
    }
    const extended = () => update().then(drawer.close);
    const extensionForm = () => League.extensionForm(entrant.id, entrant.extension ?? entrant.closes, extended);
    const buttons = el(
      ".actions",
      el("button", { onclick: drawer.toggle("token", tokenBox) }, "Token"),
      League.confirmButton("New token", "End the old token?", () => errorLine.showFailure(reissue)),
      entrant.closes && el("button", { onclick: drawer.toggle("extension", extensionForm) }, "Extension"),
    );
    const row = el("li", facts, buttons, errorLine, drawer);
    row.show = (newer) => facts.show((entrant = newer));
    return row;
  }

  /** The section, with `show(roster, closes)`. It calls `update` after a change. */
  League.rosterSection = (update) => {
    const [count, errorLine] = [el("p"), League.errorLine()];
    const warnings = League.part(".stack", (lines) =>
      lines.map((line) => el("p.error-line", Arena.prose(Arena.capitalise(line)))),
    );
    const list = League.rowList("ul.rows.roster", ({ id }) => id, (entrant) => entrantRow(entrant, update));
    const onlyMissing = el("input", { type: "checkbox", onchange: showEntrants });
    let entrants = [];

    function showEntrants() {
      const missing = entrants.filter(hasNoBot);
      count.textContent = `${Arena.counted(entrants.length, "entrant")}, ${missing.length} with no bot.`;
      list.show(onlyMissing.checked ? missing : entrants);
    }

    const download = () => League.download("roster.csv", asOrganiser(), "tokens.csv");
    const filter = el("label.check", onlyMissing, "Only those with no bot");
    const buttons = el(".actions", filter, League.button("button", "Download tokens", download, errorLine));
    const controls = el(".result", count, buttons);
    const note = "Only you see this list. Of all that it holds, only the names are public.";
    const section = Arena.section("Roster", note, el(".stack", controls, errorLine, warnings, list));
    section.show = (roster, closes) => {
      entrants = roster.entrants?.map((entrant) => ({ ...entrant, closes })) ?? entrants;
      warnings.show(roster.warnings);
      showEntrants();
    };
    return section;
  };
}
