"""An answer is the last marked one, and a task's own answer is right."""

import json

import pytest
from auditing import judged
from helpers import CATALOGUE, PAR_2, ROOT, levels

import pipeline

GOOD = "B-1 A+4"


def test_the_styles_of_language_models():
    found = judged(ROOT / "tests" / "layouts" / "answers.jsonl")
    assert [x["outcome"] for x in found] == [x["right_outcome"] for x in found]
    assert len(found) == 18


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (r"$\boxed{\text{B}\uparrow 1,\ \text{A} \rightarrow 4}$ is all.", "optimal"),
        ("B-1 → A+4", "optimal"),
        ("B—1, A->4", "optimal"),
        ("A+4 fails.</think>\nB-1 A+4", "optimal"),
        (
            "**Final answer:**\nThe moves are:\n\n- B-1\n- A+4\n\nThen B-1 has freed the row.",
            "optimal",
        ),
        (f"Answer: {GOOD}\nThis answer is right since B-1 is forced.", "optimal"),
        (f'{{"answer": "{GOOD}", "reasoning": "The answer: A+4 fails"}}', "optimal"),
        (f"```\n{GOOD}\n```\nNo. Final answer: I now think that B+1 is enough", "malformed"),
        (f"```\n{GOOD}\n```\n<answer>\nI would go\nB+1\n</answer>", "malformed"),
        (f"<think>Answer: {GOOD}", "empty"),
        (f"{GOOD}\nThat is all there is to it.", "malformed"),
        ('{"moves": []}', "empty"),
    ],
)
def test_an_answer(answer, outcome):
    assert pipeline.solve(PAR_2, moves=answer)["outcome"] == outcome


@pytest.mark.parametrize(
    "style",
    [
        "{}. {}. {}. {}.",
        "{}. {}.\n{}. {}.",
        "1. {}.\n2. {}.\n3. {}.\n4. {}.",
        '{{"answer": [[{}, {}], [{}, {}]], "tries": 3}}',
        "Answer: {} → {} → {} → {}\nThat lays all 4 of the tiles.",
    ],
)
def test_four_tiles(style):
    for level in [each for each in levels(CATALOGUE)["tetravex"] if len(each["tiles"]) == 4][:6]:
        answer = style.format(*(tile + 1 for tile in level["solution"]))
        assert pipeline.solve(level, moves=answer)["outcome"] == "optimal"


def test_every_tasks_own_answer_is_optimal():
    tasks = list(map(json.loads, pipeline.export(CATALOGUE, format="tasks").splitlines()))
    assert {tuple(task) for task in tasks} == {("id", "tier", "question", "answer")}
    assert not any(task["answer"] in task["question"] for task in tasks)
    rows = [task | {"attempt": task["answer"]} for task in tasks]
    assert [x["outcome"] for x in pipeline.audit(rows, catalogue=CATALOGUE)] == ["optimal"] * 320


def test_a_question_draws_its_lot():
    task = json.loads(pipeline.export("x" + PAR_2[1:], format="tasks"))
    assert "# . . . . .\n. . . B . .\nA A . B . ." in task["question"]
    assert "is a wall" in task["question"]


@pytest.mark.parametrize("attempt", ["", "B+1", "B-1", "A+1 A+4", GOOD])
def test_an_audit_gives_the_best_moves_that_solve_gives(attempt):
    (audited,) = pipeline.audit({"board": PAR_2, "attempt": attempt})
    assert audited["best_moves"] == pipeline.solve(audited["position"])["best_moves"]
