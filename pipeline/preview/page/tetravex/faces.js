// What the sides of tiles show: numbers, or a theme's colours, words and pictures.

export const isColour = (face) => /^#[0-9a-f]{6}$/i.test(face);
export const pictureOf = (face, theme) =>
  Object.hasOwn(theme?.pictures ?? {}, face) ? theme.pictures[face] : undefined;

/** What a side shows. Without a theme, that is the symbol's number. */
export const faceOf = (level, tile, side) =>
  level.faces?.[tile]?.[side] ?? String(level.tiles[tile][side]);

/** What a neighbour would have to show to match this side: the other half of its pair. */
export function partnerOf(level, tile, side, theme) {
  const symbol = level.tiles[tile][side];
  const half = side === 1 || side === 2 ? 1 : 0;
  if (level.pairs?.length) return level.pairs[symbol][half];
  if (!level.faces?.length) return theme?.pairs[symbol]?.[half] ?? String(symbol);
  const sides = half === 1 ? [0, 3] : [1, 2];
  for (const [other, symbols] of level.tiles.entries()) {
    const shown = sides.find((each) => symbols[each] === symbol);
    if (shown !== undefined) return level.faces[other][shown];
  }
  return undefined;
}

/** Whether a side matches the other half of its pair, rather than its like. */
export const hasPartners = (level, theme) =>
  (level.pairs?.length ? level.pairs : (theme?.pairs ?? [])).some(([one, other]) => one !== other);

/** Whether every side shows its symbol's own number, as it does without a theme. */
export const showsSymbols = ({ tiles, faces }) => !faces?.length || String(faces) === String(tiles);

/** A colour's letter, for players who cannot tell it from the set's other colours. */
export function letterOf(colour, level) {
  const at = [...new Set(level.faces.flat().filter(isColour))].sort().indexOf(colour);
  return String.fromCharCode((at < 26 ? 65 : 97) + (at % 26));
}

/** Black or white, whichever stands out against a colour. */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
  return 0.21 * red ** 2.2 + 0.72 * green ** 2.2 + 0.07 * blue ** 2.2 > 0.18 ? "#000" : "#fff";
}

/** Whether a face can be named in a sentence. */
export const isWord = (face, theme) =>
  face !== undefined && !isColour(face) && !pictureOf(face, theme);

export const isShort = (face) => [...face].length <= 2;

const isLongWord = (face, theme) => isWord(face, theme) && !isShort(face);

export const hasLongWords = (level, theme) =>
  (level.faces ?? []).flat().some((face) => isLongWord(face, theme));

/** Whether the set has words or pictures, which need larger tiles than digits and colours do. */
export const hasFineDetail = (level, theme) =>
  hasLongWords(level, theme) || (level.faces ?? []).flat().some((face) => pictureOf(face, theme));
