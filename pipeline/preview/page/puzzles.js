// What the screens need of each puzzle.

import { LotGame, SetGame } from "../client/index.js";
import { LotBoard } from "./lots/board.js";
import { lotHelp } from "./lots/help.js";
import { SetBoard } from "./tetravex/board.js";
import { hasPartners } from "./tetravex/faces.js";
import { setHelp } from "./tetravex/help.js";
import { say } from "./words.js";

/**
 * Each puzzle has a game class, a board class, and a `help` object with four functions:
 *
 *   ask(game, asked, change)     what to store once the player asks for a hint, or for another step
 *   afterMove(game, asked)       what to keep of `asked` once the position has changed, or null
 *   explain(game, asked, theme)  what to show for `asked`: `title`, `text`, `marks`, `step`, `steps`
 *   playback(level, theme)       the solution, as steps that can be played on a new game
 *
 * `ownRule(level, theme)` is a rule that holds for that level but not for every one, or "".
 */
export const PUZZLES = {
  lots: { Game: LotGame, Board: LotBoard, help: lotHelp, ownRule: () => "" },
  tetravex: {
    Game: SetGame,
    Board: SetBoard,
    help: setHelp,
    ownRule: (level, theme) => (hasPartners(level, theme) ? say.partners : ""),
  },
};
