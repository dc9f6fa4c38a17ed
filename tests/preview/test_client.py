"""The module that `levelsmith client` writes, run in Node and checked against the referee."""

import json
import random
import re
import subprocess
from contextlib import suppress

import pytest
from helpers import (
    CATALOGUE,
    LEVELS,
    PAR_1,
    PAR_60,
    ROOT,
    UNSOLVABLE,
    program,
    require,
    rows_of,
    run,
    write,
)
from samples import TOO_LARGE

from pipeline.puzzles.lots.referee.breadth_first import solve
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError

OLD_EXPORT = ROOT / "tests" / "stored" / "v1-page" / "levels.json"
REFEREE_LIMIT = 1_000_000


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    path = tmp_path_factory.mktemp("client") / "levelsmith.mjs"
    assert run("client", "-o", path).exit_code == 0
    return path


def evaluate(client, expression, given=None):
    script = f"""
      import {{ readFileSync }} from "node:fs";
      import * as client from "{client.as_uri()}";
      const given = JSON.parse(readFileSync(0, "utf8"));
      console.log(JSON.stringify({expression}));
    """
    command = [program("node"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True))


def hints(client, *calls):
    return evaluate(client, "given.map((call) => client.hint(...call))", calls)


def random_position(board, width, rng):
    rows, labels = rows_of(board, width), sorted(set(board) - set("ox"))
    for _ in range(300):
        game = Game(rows, "A")
        with suppress(IllegalSlideError):
            game.slide(rng.choice(labels), rng.choice([-2, -1, 1, 2]))
        if not game.solved:
            rows = game.rows
    return "".join(map("".join, rows))


def check_against_referee(client, lots, count):
    rng = random.Random(1)
    calls = [(random_position(*lot, rng), lot[1]) for lot in lots for _ in range(count)]
    for (board, width), hint in zip(calls, hints(client, *calls), strict=True):
        game = Game(rows_of(board, width), "A")
        assert hint["remaining"] == len(solve(game.rows, "A", REFEREE_LIMIT)), board
        assert re.fullmatch(r"[A-Z][+-][1-9]", hint["move"])
        game.slide(hint["move"][0], int(hint["move"][1:]))
        left = 0 if game.solved else len(solve(game.rows, "A", REFEREE_LIMIT))
        assert left == hint["remaining"] - 1, board


@pytest.mark.slow
def test_hints_are_optimal_from_random_positions_of_every_shipped_lot(client):
    check_against_referee(client, [(lot["board"], lot["width"]) for lot in LEVELS["lots"]], 2)


def test_hints_are_optimal_with_walls_long_vehicles_many_vehicles_and_other_sizes(client):
    oblong = "AAoBooCoooBooCoooBDDooooBooooEEEoox"
    crowded = "BBCCDDEEFFGGHHIIJJKKLLMMNNPPQQRRSSTTUUxoAAooYooZVVooYooZooWWWWoo"
    check_against_referee(client, [(PAR_60, 6), (oblong, 7), (crowded, 8)], 5)


def test_a_hint_comes_on_a_lot_with_hundreds_of_thousands_of_positions(client):
    board = "BBBCDooEoFFCDGGEooHIIJJJooHAAKLoMMHNNKLPQRRSTTTPQooSoooVWWoYYZZV"
    limited, found = hints(client, [board, 8, {"limit": 200_000}], [board, 8])
    assert (limited["reason"], found["remaining"]) == ("too_large", 33)


def test_what_hint_gives_when_there_is_no_move(client):
    walled_in = "oooooBoooooBAAoooBoooooCoooooCoooooC"
    solved = PAR_1.replace("AAoooo", "ooooAA")
    calls = [solved], [UNSOLVABLE], [walled_in], [TOO_LARGE], [PAR_60, 6, {"limit": 10}]
    assert hints(client, *calls) == [
        {"move": None, "remaining": 0, "reason": "solved"},
        *[{"move": None, "remaining": None, "reason": "unsolvable"}] * 2,
        *[{"move": None, "remaining": None, "reason": "too_large"}] * 2,
    ]


def test_the_width_may_be_left_out_of_a_square_board_or_one_with_slashes(client):
    assert hints(client, [PAR_1], ["oooo/AAoo/oooo"]) == [
        {"move": "A+4", "remaining": 1},
        {"move": "A+2", "remaining": 1},
    ]


def test_a_malformed_board_is_an_error_that_says_why(client):
    faults = {
        "AAooo": "give its width",
        "AAo.": 'has "."',
        "BBoo": "needs a red car",
        "AoAo": "needs a red car",
        "AAooooBoB": "B must be 2 to 4 cells in a line",
        "AAo/oo/oooo": "each row",
    }
    attempt = "(board) => { try { client.hint(board); } catch (error) { return error.message; } }"
    messages = evaluate(client, f"given.map({attempt})", list(faults))
    for words, message in zip(faults.values(), messages, strict=True):
        assert words in message


def test_the_rules_replay_every_solution(client):
    command = [program("node"), ROOT / "tests" / "replay.js", client, CATALOGUE / "levels.json"]
    replayed = json.loads(subprocess.check_output(command))
    assert replayed["lots"] == [lot["par"] for lot in LEVELS["lots"]]
    assert replayed["tetravex"] == [len(each["tiles"]) for each in LEVELS["tetravex"]]


def test_there_is_one_hint_a_tile_and_no_deduction_strikes_the_solution(client):
    expression = """given.every((level) => {
      const hints = client.tileHints(level);
      const left = client.candidates(level, level.tiles.map(() => null), level.hints);
      return hints.length === level.tiles.length
        && hints.flatMap((each) => each.deductions).length === level.hints.length
        && hints.every(({ tile, cell }) => left[cell].includes(tile));
    })"""
    assert evaluate(client, expression, LEVELS["tetravex"])


def test_hints_go_on_whichever_of_two_equal_tiles_is_laid(client):
    sets = json.loads(OLD_EXPORT.read_text())["tetravex"]
    level = next(each for each in sets if each["id"] == "tet-58f8c3121b98")
    expression = """["indexOf", "lastIndexOf"].map((pick) => {
      const game = new client.SetGame(given);
      const sides = (tile) => String(given.tiles[tile]);
      const tray = () => game.places.map((tile, at) => at >= game.count && sides(tile));
      for (let hint; (hint = game.nextHint()); ) {
        if (game.places.indexOf(hint.tile) < game.count) return "the hinted tile is already laid";
        if (!game.move(tray()[pick](sides(hint.tile)), hint.cell)) return "refused";
      }
      return game.solved;
    })"""
    assert evaluate(client, expression, level) == [True, True]


def test_the_page_runs_on_the_same_code(client):
    _, code = client.read_text().split("\n\n", 1)
    assert code in run("preview", CATALOGUE).stdout
    assert not re.search(r"^import\b", code, re.MULTILINE)


def test_the_names_of_the_files(tmp_path):
    assert run("client", "-o", tmp_path / "a.min.js").exit_code == 0
    assert run("client", "-o", tmp_path / "b.mjs").exit_code == 0
    assert "ends in .js or .mjs" in run("client", "-o", tmp_path / "c.cjs").stderr
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["a.min.d.ts", "a.min.js", "b.d.mts", "b.mjs"]
    assert run("client").stdout == (tmp_path / "b.mjs").read_text()


def docs_example():
    (example,) = re.findall(
        "```js\n(.*?)```", (ROOT / "docs" / "playing.md").read_text(), re.DOTALL
    )
    return example


def test_the_example_in_the_docs(client):
    script = write(client.with_name("example.mjs"), docs_example())
    printed = subprocess.check_output([program("node"), script], text=True)
    assert printed.splitlines() == re.findall(" // (.*)", docs_example())


@pytest.mark.slow
def test_the_declarations_fit_the_module_and_real_exports(client):
    tsc = ROOT / "node_modules" / "typescript" / "bin" / "tsc"
    require(tsc.exists(), "typescript (npm ci)")
    exports = [run("export", CATALOGUE, "--theme", "colours").stdout, OLD_EXPORT.read_text()]
    members = evaluate(
        client,
        """[new client.LotGame(given.lots[0]), new client.SetGame(given.tetravex[0])].map((game) =>
          [...Object.keys(game), ...Object.getOwnPropertyNames(Object.getPrototypeOf(game))]
            .filter((name) => name !== "constructor"))""",
        json.loads(exports[1]),
    )
    names = {
        "typeof client": evaluate(client, "Object.keys(client)"),
        "client.LotGame": members[0],
        "client.SetGame": members[1],
    }
    # An object literal may neither lack a declared field nor have another.
    lines = ['import * as client from "./levelsmith.mjs";', docs_example()]
    lines += [f"({export}) satisfies client.Catalogue;" for export in exports]
    for number, export in enumerate(exports):
        write(client.with_name(f"levels{number}.json"), export)
        lines.append(f"""
            import levels{number} from "./levels{number}.json" with {{ type: "json" }};
            levels{number} satisfies client.Imported<client.Catalogue>;
            levels{number} as client.Catalogue;
            levels{number}.lots.map((lot) => new client.LotGame(lot));
            for (const set of levels{number}.tetravex) {{
              new client.SetGame(set);
              client.tileHints(set);
              client.candidates(set, [], set.hints.filter(client.lays));
            }}
            // @ts-expect-error: a lot is no set.
            new client.SetGame(levels{number}.lots[0]);""")
    for owner, keys in names.items():
        lines.append(f"({json.dumps(dict.fromkeys(keys, 0))}) satisfies Record<keyof {owner}, 0>;")
    lines += ["// @ts-expect-error: there may be no move.", 'client.hint("").move.length;']
    source = write(client.with_name("check.mts"), "\n".join(lines))
    command = [program("node"), tsc, "--noEmit", "--strict", "--module", "nodenext", source]
    command.append("--resolveJsonModule")
    checked = subprocess.run(command, capture_output=True, text=True, cwd=client.parent)
    assert (checked.returncode, checked.stdout[:2000]) == (0, "")
