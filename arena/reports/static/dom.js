// Builds the page's elements. Text only ever becomes a text node, so no name or comment can be markup.
"use strict";

const Arena = { pages: new Map(), boards: new Map() };

{
  const isAttributes = (value) => value?.constructor === Object;
  const isShown = (child) => child !== null && child !== undefined && child !== false;

  function build(namespace, selector, parts) {
    const [tag, ...classes] = selector.split(".");
    const node = document.createElementNS(namespace, tag || "div");
    const attributes = isAttributes(parts[0]) ? parts.shift() : {};
    for (const [name, value] of Object.entries(attributes)) {
      if (!isShown(value)) continue;
      if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
      else if (name === "style") for (const pair of Object.entries(value)) node.style.setProperty(...pair);
      else node.setAttribute(name, value === true ? "" : value);
    }
    if (classes.length) node.classList.add(...classes);
    for (const child of parts.flat(Infinity)) if (isShown(child)) node.append(child);
    return node;
  }

  /** el("a.name", {href, onclick, style: {"--seat": 1}}, children...). Null and false are left out. */
  Arena.el = (selector, ...parts) => build("http://www.w3.org/1999/xhtml", selector, parts);
  Arena.svg = (selector, ...parts) => build("http://www.w3.org/2000/svg", selector, parts);

  /** Replace what `container` shows, and give the focus back to the element that has the same data-key. */
  Arena.redraw = (container, ...children) => {
    const key = container.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
    container.replaceChildren(...children.flat(Infinity).filter(isShown));
    if (key === undefined) return;
    const keyed = [...container.querySelectorAll("[data-key]:not(:disabled)")];
    (keyed.find((node) => node.dataset.key === key) ?? keyed[0])?.focus({ preventScroll: true });
  };

  /** The [rows, columns] that each arrow key moves by. */
  Arena.ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  /** A grid's keydown handler: the arrow keys move the focus. `keyAt(key, rows, columns)` gives a cell's data-key. */
  Arena.arrowFocus = (size, keyAt) => (event) => {
    const [step, key] = [Arena.ARROWS[event.key], event.target.dataset.key];
    if (!step || !key || event.altKey) return;
    event.preventDefault();
    for (let distance = 1; distance < size; distance++) {
      const wanted = keyAt(key, step[0] * distance, step[1] * distance);
      const next = event.currentTarget.querySelector(`[data-key="${wanted}"]`);
      if (next) return next.focus();
    }
  };

  /** The address of a page: href("bot", name). */
  Arena.href = (...parts) => "#/" + parts.map(encodeURIComponent).join("/");
}
