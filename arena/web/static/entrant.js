// The Submit page of a league with a roster: an entrant signs in with a personal token, and has one bot.
{
  const { el } = Arena;
  const POLL_MS = 3000;
  const fetchStatus = (token) => League.json("GET", "entrant", { token });

  function signIn(redraw) {
    const token = League.textInput({ type: "password", required: true });
    async function send() {
      League.entrant.name = (await fetchStatus(token.value.trim())).name;
      League.entrant.token = token.value.trim();
      await redraw();
    }
    const note = "The organiser gives you one of your own. It is forgotten when you sign out or close this tab.";
    const form = League.form(send, el("button.primary", "Sign in"), League.field("Personal token", token, note));
    return Arena.section("Submit a bot", null, form);
  }

  function signedIn(info, first, outcome, redraw) {
    const { token } = League.entrant;
    const [summary, progress, file] = [el(".stack"), el(""), League.fileInput(info)];
    const button = el("button.primary");
    let [shown, sending] = [{}, false];

    async function send() {
      const [chosen, data] = await League.readChosen(file, info);
      sending = true;
      show(shown.status);
      try {
        await League.json("POST", "bots", { query: { filename: chosen.name }, file: data, token });
        file.value = "";
      } finally {
        sending = false;
        await update();
      }
      outcome.scrollIntoView({ block: "nearest" });
    }
    const form = League.form(send, button, League.fileField(file, info), progress);

    /** Draw `node` again only if `value` has changed, so that a poll takes no selection or focus away. */
    function showPart(part, node, value, draw) {
      const text = JSON.stringify(value, (key, inner) => (key === "seconds_left" ? undefined : inner));
      if (shown[part] !== text) Arena.redraw(node, draw());
      shown[part] = text;
    }

    function show(status) {
      const { name, bot, closes, closed, receipt } = (shown.status = status);
      const checking = sending || status.checking;
      League.entrant.name = name;
      heading.textContent = `You are ${name}`;
      button.textContent = bot ? "Check and replace my bot" : "Check and submit";
      form.hidden = Boolean(closed) && !checking && !form.querySelector(".error-line").textContent;
      const extended = closes && closes.at !== info.closes?.at;
      showPart("summary", summary, [bot, closes, closed], () => [
        extended && League.deadline(closes, "Your deadline is", "Your deadline was"),
        closed && el("p.error-line", closed),
        bot ? el("ul.rows", League.botRow(bot, () => [], { fixed: Boolean(closed) })) : el("p", "You have no bot yet."),
      ]);
      const words = status.checking ? "It has arrived, and is being checked. You may leave this page." : "Sending it";
      showPart("progress", progress, [checking, words], () => checking && League.spinner(words));
      const verdict = !checking && !(receipt?.accepted && bot?.state !== "playing") && receipt;
      showPart("verdict", outcome, verdict, () => verdict && League.verdict(verdict));
    }

    async function update() {
      const status = await fetchStatus(token).catch((error) => error.status === 401 && signOut());
      if (status && section.isConnected) show(status);
    }

    function signOut() {
      League.entrant.token = League.entrant.name = "";
      redraw();
    }

    const heading = el("h2");
    const header = el("header.result", heading, el("button", { onclick: signOut }, "Sign out"));
    const section = el("section.panel.stack", header, summary, form);
    show(first);
    League.poll(section, POLL_MS, update);
    return section;
  }

  /** The panel in which an entrant signs in and submits. Their verdict goes into `outcome`. */
  League.entrantPanel = async (info, outcome) => {
    const container = el(".stack");
    async function redraw() {
      const unlessStale = (error) =>
        [401, 429].includes(error.status) ? (League.entrant.token = League.entrant.name = "") : Promise.reject(error);
      const status = League.entrant.token && (await fetchStatus(League.entrant.token).catch(unlessStale));
      Arena.redraw(outcome);
      Arena.redraw(container, status ? signedIn(info, status, outcome, redraw) : signIn(redraw));
    }
    await redraw();
    return container;
  };
}
