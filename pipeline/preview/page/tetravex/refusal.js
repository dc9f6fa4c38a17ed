// Why a tile cannot go where the player has put it.

import { neighbourOf, SIDES } from "../../client/set-grid.js";
import { faceOf, hasPartners, isWord } from "./faces.js";
import { say } from "../words.js";

/** In a theme of partners, the reason names the two faces, or else the tiles that show them. */
export function refusal({ level, places, count }, from, to, theme) {
  if (!hasPartners(level, theme)) return say.mismatch;
  const after = [...places];
  [after[from], after[to]] = [places[to], places[from]];
  for (const cell of [to, from].filter((place) => place < count && after[place] !== null)) {
    for (const side of SIDES.keys()) {
      const [tile, other] = [after[cell], after[neighbourOf(level, cell, side)] ?? null];
      if (other === null || level.tiles[tile][side] === level.tiles[other][side ^ 2]) continue;
      const faces = [faceOf(level, tile, side), faceOf(level, other, side ^ 2)];
      return faces.every((face) => isWord(face, theme))
        ? say.noPair(...faces.map(say.quoted))
        : say.noPairBetween(tile + 1, other + 1);
    }
  }
  return say.partners;
}
