"""The time to score 10,000 answers to 500 lots by id, on two workers."""

import csv
import json
import random

import click
from measuring import levelsmith, scratch

CONFIG = """
tetravex.tiers = {}
[lots]
minimal = false
min_distance = 1
twins = "allow"
tiers.all = { count = 500, min_par = 4, max_par = 19 }
"""
STYLES = "{}", "Let me think.\n<answer>{}</answer>", "```\n{}\n```", "**Answer:** {}."


@click.command(help=__doc__)
def main() -> None:
    rng = random.Random(1)
    with scratch() as folder:
        (folder / "config.toml").write_text(CONFIG)
        levelsmith("build", "--config", folder / "config.toml", "--out", pack := folder / "pack")
        with (answers := folder / "answers.csv").open("w", newline="") as file:
            table = csv.writer(file)
            table.writerow(["model", "id", "attempt"])
            for model in range(20):
                for lot in json.loads((pack / "levels.json").read_text())["lots"]:
                    right = lot["solution"]
                    slides = rng.choice([right, right[: rng.randrange(len(right))], right[::-1]])
                    table.writerow([model, lot["id"], rng.choice(STYLES).format(", ".join(slides))])
        command = "audit", answers, "--catalogue", pack, "--csv", "--workers", 2
        cost = levelsmith(*command, or_says="10,000 levels")
    print(f"{cost.seconds:.1f} s")


if __name__ == "__main__":
    main()
