// How the tournament was run: its settings, limits, guards and bots.
{
  const { el } = Arena;

  function group({ title, facts }) {
    const rows = facts.map(([label, value]) => [el("dt", label), el("dd", value)]);
    return Arena.section(title, null, el("dl.facts-list", rows));
  }

  function bots(overview) {
    const rows = overview.standings.map(({ bot }, place) => {
      const { language, version } = overview.bots[place];
      return el("tr", el("td.bot", Arena.botLink(bot)), el("td", language), el("td", el("code", version)));
    });
    const headers = ["Bot", "Language", "Version"].map((label) => ["th", label]);
    const table = Arena.table("table.versions", headers, rows);
    return Arena.section("Bots", "A version is a hash of the files and arguments that played.", table);
  }

  function notes(overview, { sample, marks }) {
    const sentences = [...overview.notes, sample && Arena.prose(sample), marks && Arena.prose(marks)].filter(Boolean);
    const paragraphs = sentences.map((sentence) => el("p", sentence));
    return sentences.length > 0 && Arena.section("Notes", null, el(".sentences", paragraphs));
  }

  Arena.pages.set("run", {
    tab: () => "How it was run",
    refreshes: true,
    draw: ({ overview, source }) => [el(".halves", overview.run.map(group)), notes(overview, source), bots(overview)],
  });
}
