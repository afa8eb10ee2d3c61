"""The docs' charts, drawn from the figures of a suite."""

import matplotlib
from matplotlib.figure import Figure

from suites import Figures
from tables import FASTVOL, rate

OURS, PEER = "#1f6feb", "#9aa4b2"

# Text stays text, and a redrawn chart differs only where its figures do.
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "kernwell", "font.size": 11})


def save(figure: Figure, name: str) -> None:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(f"docs/{name}.svg", metadata={"Date": None, "Creator": None})


def gpu_speed(f: Figures) -> None:
    titles = {
        "crr 256, single, kernel": "256 steps, single",
        "crr 256, double, kernel": "256 steps, double",
        "crr 256, double, arrays": "256 steps, double,\nJava arrays to array",
        "crr 1024, double, kernel": "1,024 steps, double",
    }
    figure = Figure((8, 3.4), layout="constrained")
    axes = figure.subplots()
    for shift, label, colour, source in ((-0.2, "Kernwell", OURS, f), (0.2, "fastvol, CUDA (quoted)", PEER, FASTVOL)):
        values = [source[name] for name in titles]
        bars = axes.barh([i + shift for i in range(len(titles))], values, 0.4, color=colour, label=label)
        axes.bar_label(bars, [rate(value) for value in values], padding=3)
    axes.set_yticks(range(len(titles)), titles.values())
    axes.set_xticks([])
    axes.margins(x=0.1)
    axes.invert_yaxis()
    axes.set_title(f"American options a second, CRR tree, {f.where('crr 256, double, kernel')}")
    axes.legend(frameon=False, loc="lower right")
    save(figure, "gpu-speed")


def error_against_time(f: Figures) -> None:
    figure = Figure((8, 4.2), layout="constrained")
    axes = figure.subplots()
    for tree, fewer, colour in (("crr", 0, "#d97706"), ("lr", 1, "#059669")):
        steps = [4**power - fewer for power in range(2, 7)]
        points = [(1e6 / f[f"{tree}, {n} steps, rate"], f[f"{tree}, {n} steps, RMS"]) for n in steps]
        axes.loglog(*zip(*points), "o-", color=colour, label=f"{tree}, by steps")
        for n, point in zip(steps, points):
            axes.annotate(str(n), point, (-26, -12) if fewer else (5, 4), textcoords="offset points", color=colour, size=9)
    axes.plot(1e6 / f["auto, rate"], f["auto, RMS"], "*", color=OURS, markersize=16, label="auto")
    axes.plot(1e6 / f["QdFp fast, reference book"], f["QdFp fast, RMS error"], "s", color=PEER, label="QuantLib QdFp, fast")
    axes.set_xlabel("microseconds an option, one core")
    axes.set_ylabel("RMS error, in strikes")
    axes.set_title("1,000 American options: lower and further left is better")
    axes.margins(0.1)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
    save(figure, "error-against-time")


CHARTS = {"gpu": gpu_speed, "one-core": error_against_time}
