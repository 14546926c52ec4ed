// Builds the page's elements. Text only ever becomes a text node, so no name or comment can be markup.
"use strict";

const Arena = { pages: new Map(), boards: new Map() };

{
  const isAttributes = (value) => value?.constructor === Object;
  const isShown = (child) => child !== null && child !== undefined && child !== false;

  function fill(node, classes, parts) {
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
  Arena.el = (selector, ...parts) => {
    const [tag, ...classes] = selector.split(".");
    return fill(document.createElement(tag || "div"), classes, parts);
  };

  Arena.svg = (selector, ...parts) => {
    const [tag, ...classes] = selector.split(".");
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
  };

  /** Replace what `holder` shows, and give the focus back to the element that has the same data-key. */
  Arena.redraw = (holder, ...children) => {
    const key = holder.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
    holder.replaceChildren(...children.flat(Infinity).filter(isShown));
    if (key === undefined) return;
    const keyed = [...holder.querySelectorAll("[data-key]:not(:disabled)")];
    (keyed.find((node) => node.dataset.key === key) ?? keyed[0])?.focus({ preventScroll: true });
  };

  /** The address of a page: href("bot", name). */
  Arena.href = (...parts) => "#/" + parts.map(encodeURIComponent).join("/");
}
