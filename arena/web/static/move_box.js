// The text box of a free-form move. A scene's clicks add to its text, and nothing is played until it is sent.
{
  const { el } = Arena;
  const MAX_MOVE_BYTES = 64 * 1024;

  /** A form that calls `play` with the move. It keeps its text until the game has taken a step. */
  League.moveBox = (play) => {
    const input = el("textarea", {
      id: "move-text",
      rows: 2,
      spellcheck: "false",
      autocapitalize: "off",
      oninput,
      onkeydown,
    });
    const [errorLine, exampleLine] = [League.errorLine(), el("div.example.note")];
    const button = (label, onclick) => el("button", { type: "button", onclick }, label);
    const undo = button("Undo", () => write(earlier.pop()));
    const sample = button("Use the example", () => replace(example));
    const actions = el(".actions", el("button.primary", "Send"), undo, sample);
    const label = el("label", { for: "move-text" }, "Your move");
    const fields = el("fieldset", label, input, errorLine, actions, exampleLine);
    const form = el("form.move-box", { onsubmit, hidden: true }, fields);
    let earlier = [];
    let example = null;
    let step = null;
    let watcher = null;
    let hadFocus = false;

    const text = () =>
      input.value
        .replace(/[\r\n]+/g, " ")
        .trim()
        .toWellFormed();

    function oninput() {
      undo.disabled = !earlier.length;
      watcher?.(text());
    }

    function write(value) {
      input.value = value;
      input.scrollTop = input.scrollHeight;
      oninput();
    }

    function replace(value) {
      earlier.push(input.value);
      write(value);
    }

    function onkeydown(event) {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) onsubmit(event);
    }

    function onsubmit(event) {
      event.preventDefault();
      const isTooLong = new Blob([text()]).size > MAX_MOVE_BYTES;
      errorLine.textContent = isTooLong ? "The move is longer than 64 KB, the limit." : "";
      if (!isTooLong) play(text());
    }

    function update(view) {
      if (view.step !== step) {
        [step, earlier] = [view.step, []];
        write("");
      }
      if (!fields.disabled) hadFocus = document.activeElement === input;
      const isOpen = view.example !== null;
      // It stays in its place while the others move, so that the page does not jump.
      form.hidden = view.status === "over" || view.legal.length > 0 || (form.hidden && !isOpen);
      fields.disabled = !isOpen;
      if (isOpen && hadFocus) input.focus({ preventScroll: true });
      errorLine.textContent = view.refusal;
      if (!isOpen || view.example === example) return;
      example = view.example;
      Arena.redraw(exampleLine, Arena.sentences([example ? `For example: ${example}` : "For example, an empty move."]));
    }

    const draft = {
      add: (part) => replace(`${text()} ${part}`.trim()),
      /** Call `onchange` with the text, now and whenever it changes. */
      watch: (onchange) => (watcher = onchange)(text()),
    };
    return { form, draft, update };
  };
}
