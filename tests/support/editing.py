"""Building and editing small packs by the command line."""

from helpers import ONLY_LOTS, levels, run

EASY = ONLY_LOTS + "lots.search.placements = 60\nlots.tiers.easy.count = 5\n"
OWN_LOTS = {
    7: "IIDDDoooooooAAoEBGoHoEBGCHooBoCHFFFo",
    6: "BBCCCoDDoooooEooFooEGGFoAAHoFoooHooo",
    9: "BBoooCAAoooCDEEEFFDoGGHHIoooooIooooo",
}
"""Lots of these pars, to stand for a designer's own."""


def build_into(out, *arguments, input=None):
    places = "--out", out, "--work", out.parent / "work"
    return run("build", "--workers", 1, *places, *arguments, input=input)


def edit(pack, *arguments, out=None, extend=None, input=None):
    if out or extend:
        return build_into(out or pack, "--extend", extend or pack, *arguments, input=input)
    return run(
        "edit", pack, "--workers", 1, "--work", pack.parent / "work", *arguments, input=input
    )


def ids(folder):
    return [lot["id"] for lot in levels(folder)["lots"]]


def dropping(names):
    return [word for name in names for word in ("--drop", name)]
