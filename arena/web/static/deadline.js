// A league's deadline: above every page, and in the organiser's forms that extend it.
{
  const { el, counted } = Arena;
  const POLL_MS = 15_000;
  const parts = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" };
  const readersZone = new Intl.DateTimeFormat("en-GB", parts);

  function timeLeft(seconds) {
    const [days, hours, minutes] = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
    if (days) return `${counted(days, "day")} ${hours} h`;
    return hours ? `${hours} h ${minutes} min` : `${minutes} min ${Math.floor(seconds % 60)} s`;
  }

  /** A deadline that counts down by the league's clock, not the reader's. The words are for before it and after. */
  League.deadline = ({ text, at, seconds_left }, before, after) => {
    const ends = Date.now() + 1000 * seconds_left;
    const [words, left] = [el("span"), el("span.tag")];
    const own = `${readersZone.format(new Date(at))} in your time zone (${readersZone.resolvedOptions().timeZone})`;
    const line = el("p.deadline", el("span", words, " ", el("b", text)), left, el("small", own));
    function tick() {
      const seconds = (ends - Date.now()) / 1000;
      words.textContent = seconds > 0 ? before : after;
      left.textContent = seconds > 0 ? `${timeLeft(seconds)} left` : "closed";
      left.className = seconds > 0 ? "tag won" : "tag fault";
      if (seconds > 0) setTimeout(() => line.isConnected && tick(), 1000);
    }
    tick();
    return line;
  };

  const banner = el(".page.deadline-banner");
  let hasDeadline = true;

  /** Show everyone's deadline as `info`, the answer of league.json, has it. */
  League.showDeadline = ({ open, closes }) => {
    hasDeadline = Boolean(closes);
    if (!closes) return banner.remove();
    const before = open ? "Submissions close at" : "The organiser has closed submissions. The deadline is";
    Arena.redraw(banner, League.deadline(closes, before, "Submissions closed at"));
    document.querySelector("main").before(banner);
  };

  /** Show the deadline, if there is one, and follow its extensions. */
  League.followDeadline = () => {
    const update = async () => hasDeadline && League.showDeadline(await League.json("GET", "league.json"));
    update().catch(() => {});
    League.poll(document.body, POLL_MS, update);
  };

  /** The organiser's form that extends the deadline for `name`, or with null for all. It then calls `changed`. */
  League.extensionForm = (name, { text }, changed) => {
    const until = League.textInput({ required: true, value: text });
    async function set(typed) {
      await League.json("PUT", "deadline", { token: League.organiser.token, json: { name, until: typed } });
      await changed();
    }
    const errorLine = League.errorLine();
    const field = League.field(`New deadline for ${name ?? "everyone"}`, until, "A date, a time and a zone.");
    const form = League.form(() => set(until.value), el("button.primary", "Extend"), field, errorLine);
    form.lastChild.append(League.button("button", "Remove the extension", () => set(null), errorLine));
    return form;
  };
}
