// Draws a game's Scene as SVG. arena/games/scene.py makes the data, and clicks.js lets a person play on it.
{
  const { svg } = Arena;
  /** The side of a cell in the SVG's units. A browser would enlarge text of under one unit. */
  const CELL = 100;
  const MAX_CELL_PX = 120;
  const at = (position) => Math.round((position + 0.5) * CELL * 10) / 10;
  const paint = (colour) => (typeof colour === "number" ? { "data-seat": colour % 6 } : { "data-colour": colour });
  const range = (count) => Array.from({ length: count }, (_, index) => index);

  // Fonts draw the chess signs unlike each other, some as emoji, so each has an outline here, and lines within it.
  const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
  const BASE = "M24 87h52v-7q0-4-4-4H28q-4 0-4 4z";
  const SIGNS = {
    "♚": [
      "M47 7h6v6h6v6h-6v9h-6v-9h-6v-6h6z",
      "M31 76C29 64 16 58 17 46c1-12 18-16 27-5-2-10 2-14 6-14s8 4 6 14c9-11 26-7 27 5 1 12-12 18-14 30z",
      "M44 42l6 17 6-17M32 67q18-6 36 0",
    ],
    "♛": [
      "M30 76 16 33l17 20V23l11 28 6-33 6 33 11-28v30l17-20-14 43z",
      ball(16, 31, 4.5) + ball(33, 21, 4.5) + ball(50, 16, 4.5) + ball(67, 21, 4.5) + ball(84, 31, 4.5),
      "M31 67q19-6 38 0",
    ],
    "♜": ["M27 18h11v8h6v-8h12v8h6v-8h11v17l-8 7v24l6 10H29l6-10V42l-8-7z", "M38 42h24M38 66h24"],
    "♝": [
      "M50 21C38 30 32 39 32 48c0 6 4 11 8 14l-7 14h34l-7-14c4-3 8-8 8-14 0-9-6-18-18-27z",
      ball(50, 16, 5.5),
      "M42 62h16M50 37v14M43 44h14",
    ],
    "♞": [
      "M31 76c0-13 13-17 17-29-5 4-9 4-13 6-3 2-4 7-9 6-5-1-9-5-7-10 3-7 8-13 11-20 1-3 4-4 6-6l1-10 9 7" +
        "c22 0 30 22 27 56z",
      "M37 33l-1 2M25 51v.5M55 29c8 6 11 20 11 38",
    ],
    "♟": ["M44 47c0 13-6 20-13 29h38c-7-9-13-16-13-29z", ball(50, 31, 12), "M39 42h22q4 3 0 7H39q-4-4 0-7z", ""],
  };

  function sign(x, y, colour, size, paths) {
    const transform = `translate(${at(x)} ${at(y)}) scale(${size * 1.08}) translate(-50 -49)`;
    const outlines = [...paths.slice(0, -1), BASE].map((d) => svg("path", { d }));
    return svg("g.sign", { ...paint(colour), transform }, outlines, svg("path.within", { d: paths.at(-1) }));
  }

  function points(numbers) {
    return numbers.map(at).join(" ");
  }

  function shapes(things, background) {
    // The colour that each cell's centre shows so far, against which `ink` must stand out.
    const showing = new Map();
    const cell = (x, y) => `${Math.round(x)},${Math.round(y)}`;
    function cover(x, y, colour, size) {
      if (size >= 0.4 && colour !== "highlight" && colour !== "fog") showing.set(cell(x, y), colour);
      return paint(colour);
    }
    const draw = {
      s(x, y, colour, size) {
        const side = size * CELL;
        const box = { x: at(x) - side / 2, y: at(y) - side / 2, width: side, height: side };
        return svg(size === 1 ? "rect.cell" : "rect", {
          ...cover(x, y, colour, size),
          ...box,
          rx: size < 1 && side / 8,
        });
      },
      c: (x, y, colour, size) =>
        svg("circle", { ...cover(x, y, colour, size), cx: at(x), cy: at(y), r: (size * CELL) / 2 }),
      t(x, y, colour, size, text) {
        if (Object.hasOwn(SIGNS, text)) return sign(x, y, colour, size, SIGNS[text]);
        const place = { x: at(x), y: at(y), "font-size": size * CELL };
        if (colour !== "ink") return svg("text", { ...paint(colour), ...place }, text);
        return svg("text.ink", { ...paint(showing.get(cell(x, y)) ?? background), ...place }, text);
      },
      l: (colour, size, ...numbers) =>
        svg("polyline", { ...paint(colour), points: points(numbers), "stroke-width": size * CELL }),
      p: (colour, _, ...numbers) => svg("polygon", { ...paint(colour), points: points(numbers) }),
    };
    return things.map(([kind, ...values]) => draw[kind](...values));
  }

  function grid(kind, width, height) {
    if (kind === "checks") {
      const dark = (y) => range(width).filter((x) => (x + y) % 2);
      const row = (y) => dark(y).map((x) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`);
      return svg("path.checks", { d: range(height).flatMap(row).join("") });
    }
    const [offset, first] = kind === "points" ? [CELL / 2, 0] : [0, 1];
    const stops = (count) => range(count - first).map((index) => (index + first) * CELL + offset);
    const down = stops(width).map((x) => `M${x} ${offset}V${height * CELL - offset}`);
    const across = stops(height).map((y) => `M${offset} ${y}H${width * CELL - offset}`);
    return kind && svg(`path.${kind}`, { d: [...down, ...across].join("") });
  }

  /** The coordinates, of a size that can be read on a phone. Where they would touch, only some are written. */
  function coordinates({ columns, rows, size: [width, height] }) {
    const size = (Math.max(width, height, 4) * CELL) / 29;
    const room = (labels) => size * (0.62 * Math.max(0, ...labels.map((label) => label.length)) + 0.3);
    const every = (needed) => [1, 2, 5, 10, 20].find((step) => step * CELL >= needed) ?? 50;
    const write = (labels, step, place) =>
      labels.map((label, index) => index % step === 0 && svg("text", place(index), label));
    const [left, below] = [rows.length ? room(rows) + size * 0.3 : 0, columns.length ? size * 1.5 : 0];
    const node = svg(
      "g.coordinates",
      { style: { "--size": `${size}px` } },
      write(columns, every(room(columns)), (x) => ({ x: at(x), y: height * CELL + size * 0.8 })),
      write(rows, every(size * 1.1), (y) => ({ x: -left / 2, y: at(y) })),
    );
    return { node, left, below };
  }

  /** The SVG of a scene. Nothing that a game draws shows outside its board. */
  Arena.drawScene = ({ scene, things }) => {
    const [columns, rows] = scene.size;
    const [width, height] = [columns * CELL, rows * CELL];
    const { node, left, below } = coordinates(scene);
    const edge = Math.max(width, height) / 100;
    const box = [-left - edge, -edge, width + left + 2 * edge, height + below + 2 * edge];
    const style = { "--ratio": box[2] / box[3], "--widest": `${(box[2] / CELL) * MAX_CELL_PX}px` };
    const ground = svg(
      "g.ground",
      paint(scene.background),
      svg("rect", { width, height }),
      grid(scene.grid, columns, rows),
    );
    return svg(
      "svg.scene",
      { viewBox: box.join(" "), style, role: "img", "aria-label": "The board", "data-background": scene.background },
      svg("svg.things", { width, height, "aria-hidden": "true" }, ground, shapes(things, scene.background)),
      svg("rect.frame", { width, height }),
      node,
    );
  };
  Object.assign(Arena.drawScene, { CELL, at, paint });
}
