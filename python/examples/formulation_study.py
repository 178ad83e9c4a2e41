"""Which formulation of the travelling salesman is the strongest, and which is the fastest?

Random tours are solved under each formulation, and every optimum is cross-checked by search. The
runs go into a DataFrame, and their medians into a plot. It needs pandas and matplotlib.
"""

import argparse
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd
from matplotlib.figure import Figure

import gridwright


def random_distances(towns: int, seed: int) -> npt.NDArray[np.float64]:
    points = np.random.default_rng(seed).uniform(0, 1000, (towns, 2))
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=2).round())


def study(sizes: list[int], seeds: int) -> pd.DataFrame:
    tsp = gridwright.Model.built_in("tsp")
    rows = []
    for towns in sizes:
        for seed in range(seeds):
            instance = {"distance": random_distances(towns, seed)}
            comparison = tsp.compare(instance, formulations="all", narrow=False)
            if comparison.verdict != "agree":
                raise SystemExit(str(comparison))
            rows += [
                {"towns": towns, "seed": seed, "optimum": run.objective, **run.stats}
                for run in comparison.runs
                if run.engine == "milp"
            ]
    runs = pd.DataFrame(rows)
    return runs.assign(gap=100 * (1 - runs["lp_bound"] / runs["optimum"]))


def plot(medians: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    strength, speed = figure.subplots(1, 2)
    for axes, column in [(strength, "gap"), (speed, "seconds")]:
        medians[column].unstack().plot.bar(ax=axes, rot=0, legend=axes is strength)
    strength.set(title="Gap between the LP bound and the optimum", ylabel="per cent")
    speed.set(title="Time to prove the optimum", ylabel="seconds", yscale="log")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--towns", type=int, nargs="+", default=[8, 10, 12])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--out", type=Path, default=Path("formulations.png"))
    arguments = parser.parse_args()

    runs = study(arguments.towns, arguments.seeds)
    figures = ["rows", "columns", "gap", "nodes", "seconds"]
    medians = runs.groupby(["towns", "formulation"])[figures].median()
    print(medians.round(3))
    plot(medians).savefig(arguments.out, dpi=120)
    print(f"The plot is in {arguments.out}.")


if __name__ == "__main__":
    main()
