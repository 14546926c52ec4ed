// The controls that the league's pages share.
{
  const { el } = Arena;

  League.field = (label, control, note) => el("label.field-row", el("span", label), control, note && el("small", note));

  League.textInput = (attributes) =>
    el("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

  /** A line for what went wrong. `showFailure(work)` clears it, and fills it if `work` throws. */
  League.errorLine = () => {
    const line = el("p.error-line", { role: "alert" });
    line.showFailure = async (work) => {
      line.textContent = "";
      try {
        await work();
      } catch (error) {
        line.textContent = error.message;
      }
    };
    return line;
  };

  /** A button that calls `act`, one call at a time. `errorLine` shows what it throws. */
  League.button = (selector, label, act, errorLine) => {
    const button = el(selector, { type: "button", "data-key": label, onclick }, label);
    async function onclick(event) {
      if (event.detail > 1 || button.ariaDisabled) return;
      // A button that is really disabled would lose the keyboard's focus.
      button.ariaDisabled = "true";
      await errorLine.showFailure(act);
      button.ariaDisabled = null;
    }
    return button;
  };

  /** A form that calls `send`, one call at a time, and shows what it throws. */
  League.form = (send, button, ...fields) => {
    const errorLine = League.errorLine();
    async function onsubmit(event) {
      event.preventDefault();
      if (button.disabled) return;
      button.disabled = true;
      await errorLine.showFailure(send);
      button.disabled = false;
    }
    return el("form.fields", { onsubmit }, fields, errorLine, el(".actions", button));
  };

  /** One of a few `choices`, each a value and its content. */
  League.radios = (selector, legend, choices, chosen, onchange) =>
    el(
      `fieldset.${selector}`,
      el("legend", legend),
      el(
        "",
        choices.map(([value, ...content]) => {
          const attributes = { type: "radio", name: legend, checked: value === chosen };
          const input = el("input", {
            ...attributes,
            "data-key": `${legend} ${value}`,
            onchange: () => onchange(value),
          });
          return el("label", input, content);
        }),
      ),
    );

  /** Text to pass on, with a button that copies it. Without TLS, a browser copies only what is selected. */
  League.copyable = (label, text) => {
    const input = League.textInput({ value: text, readonly: true, "aria-label": label, onfocus: () => input.select() });
    const button = el("button", { type: "button", onclick: copy }, "Copy");
    async function copy() {
      input.select();
      const copied = await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      );
      if (copied || document.execCommand("copy")) button.textContent = "Copied";
    }
    return el(".copyable", input, button);
  };

  /** A button that acts only when it is pressed again. */
  League.confirmButton = (label, question, act) => {
    const onblur = () => setConfirming(false);
    const button = el("button", { type: "button", "data-key": label, onclick, onblur }, label);
    function setConfirming(confirming) {
      button.classList.toggle("confirming", confirming);
      button.textContent = confirming ? question : label;
    }
    function onclick(event) {
      if (event.detail > 1) return; // A double click is one press.
      const confirmed = button.classList.contains("confirming");
      setConfirming(!confirmed);
      if (confirmed) act();
    }
    return button;
  };

  League.spinner = (...words) => el("p.spinner", { role: "status" }, el("i"), el("span", words));

  League.megabytes = (bytes) => `${+(bytes / 2 ** 20).toFixed(1)}\u00a0MB`;

  League.homeUrl = () => location.origin + location.pathname;

  /** The nodes of rules.py. Its headings go one level down, under the league's name. */
  League.markdown = (nodes) =>
    nodes.map((node) => {
      if (typeof node === "string") return node;
      const [tag, ...children] = node;
      const built = el({ h1: "h2.title", h2: "h3", h3: "h4" }[tag] ?? tag, League.markdown(children));
      return tag === "table" ? el(".scroll", built) : built;
    });

  /** A game's title, as its rules give it. */
  League.titleOf = (rules, game) => {
    const [tag, title] = rules.games[game]?.[0] ?? [];
    return tag === "h1" && typeof title === "string" ? title : game;
  };
}
