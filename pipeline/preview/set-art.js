// Pictures of tiles. A tile is 100 units wide.

import { svg } from "./dom.js";

const CORNERS = ["0,0 100,0", "100,0 100,100", "100,100 0,100", "0,100 0,0"];
const CENTRES = [
  [50, 18],
  [82, 50],
  [50, 82],
  [18, 50],
];
const TINTS = [
  "#f4f1ea",
  "#f6b0a8",
  "#fbd09a",
  "#f8ec96",
  "#b9e3a5",
  "#9fdfd8",
  "#a9cdf7",
  "#c8baf2",
  "#f5bde0",
  "#c3c8cf",
];

const isColour = (face) => /^#[0-9a-f]{6}$/i.test(face);
const pictureOf = (face, theme) =>
  Object.hasOwn(theme?.pictures ?? {}, face) ? theme.pictures[face] : undefined;

/** What a side shows. Without a theme, that is the symbol's number. */
export const faceOf = (level, tile, side) =>
  level.faces?.[tile][side] ?? String(level.tiles[tile][side]);

/** Whether a face can be named in a sentence. */
export const isWord = (face, theme) => !isColour(face) && !pictureOf(face, theme);

function faceArt(face, side, theme) {
  const [x, y] = CENTRES[side];
  const { length } = [...face];
  if (isColour(face)) return undefined;
  if (!isWord(face, theme))
    return svg("image", {
      href: pictureOf(face, theme),
      x: x - 14,
      y: y - 14,
      width: 28,
      height: 28,
    });
  if (length <= 2) return svg("text", { x, y, "font-size": 22 }, face);
  // A word runs along its side, near the edge, where there is most room.
  const transform = `rotate(${[0, 90, 0, -90][side]} 50 50)`;
  return svg(
    "text",
    { x: 50, y: side === 2 ? 88 : 12, "font-size": Math.min(14, 112 / length), transform },
    face,
  );
}

export function tileArt(level, tile, theme) {
  return level.tiles[tile].flatMap((symbol, side) => {
    const face = faceOf(level, tile, side);
    // Tints help with digits. With words, they would give the pairs away.
    const fill = isColour(face) ? face : TINTS[face === String(symbol) ? symbol % TINTS.length : 0];
    return [
      svg("polygon", { points: `${CORNERS[side]} 50,50`, fill, class: "face" }),
      faceArt(face, side, theme),
    ];
  });
}

export function setThumbnail(level, theme) {
  const { width, height } = level;
  const tiles = level.tiles.map((_, tile) =>
    svg(
      "g",
      { transform: `translate(${108 * (tile % width)} ${108 * Math.floor(tile / width)})` },
      tileArt(level, tile, theme),
    ),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${108 * width - 8} ${108 * height - 8}`, "aria-hidden": "true" },
    tiles,
  );
}
