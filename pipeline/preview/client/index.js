// All that the library exports. levelsmith.d.ts declares the same names.

import { LotGame } from "./lot-rules.js";
import { hint } from "./lot-search.js";
import { SIDES } from "./set-grid.js";
import { candidates, lays, tileHints } from "./set-hints.js";
import { SetGame } from "./set-rules.js";

export { candidates, hint, lays, LotGame, SetGame, SIDES, tileHints };
