// The page of the rules, the league's settings and the protocol.
{
  const { el } = Arena;
  const FACTS_FOR_BOTS = /^(Option |Seats|A move|All moves|Start-up|Memory|Output|Processes|Reuse)/;

  Arena.pages.set("rules", {
    tab: () => "Rules",
    async draw({ overview }) {
      const rules = await League.rules();
      const facts = overview.run.flatMap(({ facts }) => facts).filter(([label]) => FACTS_FOR_BOTS.test(label));
      const rows = facts.map(([label, value]) => [el("dt", label), el("dd", value)]);
      const text = (nodes) => el("section.panel.prose", League.markdown(nodes));
      const settings = Arena.section("In this league", null, el("dl.facts-list", rows));
      return el(
        ".halves",
        el(".stack", text(rules.games[overview.game]), settings),
        el(".stack", text(rules.protocol)),
      );
    },
  });
}
