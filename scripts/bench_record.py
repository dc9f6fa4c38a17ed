"""The time to reach the 51-move lot from random placements, for five seeds."""

from measuring import ROOT, levelsmith

if __name__ == "__main__":
    config = ROOT / "configs" / "record.toml"
    times = [levelsmith("build", "--config", config, "--seed", x).seconds for x in range(1, 6)]
    print("par 51, seeds 1 to 5:", ", ".join(f"{seconds:.1f} s" for seconds in times))
