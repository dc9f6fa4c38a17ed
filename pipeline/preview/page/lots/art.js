// Pictures of lots. A cell is 100 units wide.

import { svg } from "../dom.js";

export const KERB = 22;
/** The colour of each label. No other is near red, so that the red car stands out. */
const PAINTS = {
  A: "#e5383b",
  B: "#4d8fe0",
  C: "#3fae8c",
  D: "#e9b23c",
  E: "#9a7bdb",
  F: "#4db6cf",
  G: "#8db54b",
  H: "#cf9468",
  I: "#8296b5",
  J: "#f2e27a",
  K: "#b9d7fa",
  L: "#d9a6e8",
  M: "#9fe3c3",
  N: "#b8a04a",
  P: "#d5d9e0",
  Q: "#6f7ff0",
  R: "#5fd068",
  S: "#f3d3ae",
  T: "#2f9aa6",
  U: "#c06fd0",
  V: "#cbe87a",
  W: "#a39a8e",
  Y: "#7fe6f0",
  Z: "#6f9a62",
};

const box = (x, y, width, height, rx, more) => svg("rect", { x, y, width, height, rx, ...more });

const wallsOf = ({ board, width }) =>
  [...board].flatMap((cell, at) =>
    cell === "x"
      ? box(100 * (at % width) + 6, 100 * Math.floor(at / width) + 6, 88, 88, 8, { class: "wall" })
      : [],
  );

/** A vehicle from above, with its corner at the origin. */
export function vehicleArt({ label, length, flat }) {
  const end = 100 * length;
  const glass = (d) => svg("path", { d, class: "glass" });
  const details =
    length > 2
      ? [
          box(18, 18, end - 108, 64, 7, { class: "roof" }),
          glass(`M${end - 54} 22h18q9 28 0 56h-18z`),
        ]
      : [
          glass("M120 26l26-5q10 29 0 58l-26-5z"),
          glass("M54 27l-17-3q-6 26 0 52l17-3z"),
          box(58, 26, 58, 48, 6, { class: "roof" }),
        ];
  return svg(
    "g",
    { transform: flat ? undefined : "translate(100 0) rotate(90)" },
    box(0, 0, end, 100, 0, { fill: "transparent" }),
    box(7, 9, end - 14, 82, length > 2 ? 15 : 26, { class: "body", fill: PAINTS[label] }),
    details,
    [20, 66].map((y) => box(end - 19, y, 7, 14, 3, { class: "lamp" })),
  );
}

const exitOf = (level) => 100 * level.vehicles.find((vehicle) => vehicle.label === "A").row;

/** The car park with no vehicles in it. */
export function groundArt(level) {
  const [right, bottom] = [100 * level.width, 100 * level.height];
  const exit = exitOf(level);
  const lines = (count, line) =>
    Array.from({ length: count - 1 }, (_, at) => line(100 * at + 100)).join("");
  return [
    box(-KERB, -KERB, right + 2 * KERB, bottom + 2 * KERB, 26, { class: "kerb" }),
    box(0, 0, right, bottom, 8, { class: "asphalt" }),
    box(right - 10, exit, KERB + 10, 100, 0, { class: "asphalt" }),
    svg("path", {
      class: "bays",
      d:
        lines(level.width, (x) => `M${x} 0V${bottom}`) +
        lines(level.height, (y) => `M0 ${y}H${right}`),
    }),
    svg("path", {
      class: "way-out",
      d: `M${right - 66} ${exit + 32}l18 18l-18 18m20-36l18 18l-18 18`,
    }),
    ...wallsOf(level),
  ];
}

export const barrierArt = (level) =>
  svg(
    "g",
    { transform: `translate(${100 * level.width + KERB / 2} ${exitOf(level) - 4})`, class: "gate" },
    svg(
      "g",
      { class: "barrier" },
      svg("path", { d: "M0 0v108" }),
      svg("path", { d: "M0 0v108", class: "stripes" }),
    ),
    svg("circle", { r: 10, class: "post" }),
  );

/** A hint: the outline of the place that a vehicle is to slide to, and an arrow to there. */
export function slideArt({ row, col, length, flat }, distance) {
  const way = Math.sign(distance);
  const [from, to] = [50 * length, 50 * length + 100 * distance + way * (50 * length - 35)];
  const arrow = `M${from} 50H${to}m${-22 * way} -22l${22 * way} 22l${-22 * way} 22`;
  const turn = flat ? "" : " translate(100 0) rotate(90)";
  return svg(
    "g",
    { class: "slide", transform: `translate(${100 * col} ${100 * row})${turn}` },
    box(100 * distance + 7, 9, 100 * length - 14, 82, 20),
    svg("path", { d: arrow, class: "edge" }),
    svg("path", { d: arrow }),
  );
}

export function lotThumbnail(level) {
  const [right, bottom] = [100 * level.width, 100 * level.height];
  const shapes = level.vehicles.map(({ label, row, col, length, orientation }) => {
    const [across, down] = orientation === "horizontal" ? [length, 1] : [1, length];
    return box(100 * col + 9, 100 * row + 9, 100 * across - 18, 100 * down - 18, 24, {
      fill: PAINTS[label],
    });
  });
  return svg(
    "svg",
    { viewBox: `-16 -16 ${right + 32} ${bottom + 32}`, "aria-hidden": "true" },
    box(-16, -16, right + 32, bottom + 32, 40, { class: "asphalt" }),
    wallsOf(level),
    shapes,
  );
}
