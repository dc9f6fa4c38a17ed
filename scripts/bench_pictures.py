"""The time that `show --each --png` takes for 1,000 levels, start-up included."""

import json
import resource
from itertools import cycle, islice

import click
from measuring import ROOT, levelsmith, scratch

FIELDS = {"lots": ["board"], "tetravex": ["width", "height", "tiles"]}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@click.command(help=__doc__)
@click.option("--count", default=1000, show_default=True)
@click.option("--pixels", default=256, show_default=True)
def main(count: int, pixels: int) -> None:
    shipped = json.loads((ROOT / "catalogue" / "levels.json").read_text())
    for kind, fields in FIELDS.items():
        levels = [{name: level[name] for name in fields} for level in shipped[kind]]
        with scratch() as folder:
            source, pictures = folder / "levels.json", folder / "pictures"
            source.write_text(json.dumps(list(islice(cycle(levels), count))))
            before = processor_seconds()
            cost = levelsmith("show", source, "--each", pictures, "--png", pixels)
            if len(list(pictures.glob("*.png"))) != count:
                raise click.ClickException("some pictures are missing")
        busy = processor_seconds() - before
        print(f"{kind}: {cost.seconds:.1f} s, with {busy:.1f} s of processor time")


if __name__ == "__main__":
    main()
