// Pictures of tiles. A tile is 100 units wide.

import { svg } from "../dom.js";
import {
  faceOf,
  hasLongWords,
  inkOn,
  isColour,
  isShort,
  letterOf,
  pictureOf,
  showsSymbols,
} from "./faces.js";

const TRIANGLE = "0,0 100,0 50,50";
// A triangle narrows too fast for a word, so words get four strips that run round the tile.
const STRIP = "0,0 74,0 74,26 0,26";
const WORD_LENGTH = 69;
const STRIP_WIDTH = 22;
const PICTURE_WIDTH = 33;
/** The room for a short face on a triangle, and its largest type. */
const SHORT_WIDTH = 29;
const SHORT_TYPE = 26;
const LETTER_TYPE = 20;
/**
 * A picture reaches from its strip to the hub. Each has a box of x, y, width and height that no
 * word or other picture enters, and keeps to the tile's edge within it.
 */
const PICTURE_BOXES = [
  [26, 1, 37, 36, "xMidYMin"],
  [63, 26, 36, 37, "xMaxYMid"],
  [37, 63, 37, 36, "xMidYMax"],
  [1, 37, 36, 37, "xMinYMid"],
];
const LARGEST_TYPE = 20;
const SMALLEST_TYPE = 16;
const TWO_LINE_TYPE = 13;
/** A word may be squeezed to this share of its width. Beyond that, it takes two lines. */
const NARROWEST = 0.53;
const CENTRES = [
  [50, 17],
  [83, 50],
  [50, 83],
  [17, 50],
];
/** Each strip's centre, and the angle at which its word is read. */
const STRIP_PLACES = [
  [37, 13, 0],
  [87, 37, 90],
  [63, 87, 0],
  [13, 63, -90],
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

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "600 100px system-ui, sans-serif";

/** The width of a text at a font size of 1. */
const lengthOf = (text) => ruler.measureText(text).width / 100;

/** Breaks a text in two at the space nearest the middle or, failing that, with a hyphen. */
function twoLines(text) {
  const letters = Array.from(new Intl.Segmenter().segment(text), (each) => each.segment);
  const middle = Math.ceil(letters.length / 2);
  const [space] = letters
    .flatMap((letter, at) => (letter === " " ? at : []))
    .sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  const [first, second] = [letters.slice(0, space ?? middle), letters.slice(space ?? middle)];
  return [first.join("") + (space === undefined ? "-" : ""), second.join("").trim()];
}

function wordArt(word, side) {
  const [x, y, turn] = STRIP_PLACES[side];
  // A turned 6 reads as 9. So a short face stays upright, and a longer one gets a line to stand on.
  const angle = isShort(word) ? 0 : turn;
  const room = angle === turn ? WORD_LENGTH : STRIP_WIDTH;
  const line = (text, size, y) => {
    const narrowed = lengthOf(text) * size > room;
    const fit = narrowed ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
    const underline = { "text-decoration": angle !== 0 && /[69]/.test(text) && "underline" };
    return svg("text", { y, "font-size": size, class: "word", ...fit, ...underline }, text);
  };
  const fitting = room / lengthOf(word);
  const lines =
    isShort(word) || fitting >= SMALLEST_TYPE * NARROWEST
      ? line(word, Math.max(SMALLEST_TYPE, Math.min(LARGEST_TYPE, fitting)), 0)
      : twoLines(word).map((text, at) => line(text, TWO_LINE_TYPE, at === 0 ? -6 : 6));
  return svg("g", { transform: `translate(${x} ${y}) rotate(${angle})` }, lines);
}

function pictureArt(href, side, inStrip) {
  const corner = CENTRES[side].map((centre) => centre - PICTURE_WIDTH / 2);
  const [x, y, width, height, preserveAspectRatio] = inStrip
    ? PICTURE_BOXES[side]
    : [...corner, PICTURE_WIDTH, PICTURE_WIDTH];
  return svg("image", { href, x, y, width, height, preserveAspectRatio });
}

function faceArt(face, side, level, theme, inStrip) {
  const [x, y] = (inStrip ? STRIP_PLACES : CENTRES)[side];
  const href = pictureOf(face, theme);
  if (href) return pictureArt(href, side, inStrip);
  if (isColour(face)) {
    const style = `fill: ${inkOn(face)}`;
    return svg("text", { x, y, "font-size": LETTER_TYPE, style }, letterOf(face, level));
  }
  if (inStrip) return wordArt(face, side);
  const size = Math.min(SHORT_TYPE, SHORT_WIDTH / lengthOf(face));
  return svg("text", { x, y, "font-size": size }, face);
}

export function tileArt(level, tile, theme) {
  const inStrips = hasLongWords(level, theme);
  // Only plain symbols are tinted. Tinting a theme's faces would give the pairs away.
  const isTinted = showsSymbols(level);
  const faces = level.tiles[tile].map((_, side) => faceOf(level, tile, side));
  const grounds = level.tiles[tile].map((symbol, side) => {
    const face = faces[side];
    const fill = isColour(face) ? face : TINTS[isTinted ? symbol % TINTS.length : 0];
    const transform = `rotate(${90 * side} 50 50)`;
    return svg("polygon", { points: inStrips ? STRIP : TRIANGLE, transform, fill, class: "face" });
  });
  // The backgrounds are drawn first, so that none covers another side's word or picture.
  return [
    inStrips && svg("rect", { width: 100, height: 100, class: "tile-middle" }),
    ...grounds,
    ...faces.map((face, side) => faceArt(face, side, level, theme, inStrips)),
    inStrips && svg("rect", { width: 100, height: 100, rx: 4, class: "tile-edge" }),
  ];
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
