"""The Markdown table of each suite."""

import re

from suites import FIRST_CALL_ROWS, WIDTHS, Figures

# Operations a second that an H100 or H200 issues, and that a node needs.
GPU_DOUBLE, GPU_SINGLE = 17e12, 33e12
TREE_OPERATIONS, AUTO_OPERATIONS = 3, 7

# Measured elsewhere on an H200, in options a second.
FASTVOL = {
    "crr 256, double, kernel": 23.6e6,
    "crr 256, single, kernel": 31.9e6,
    "crr 1024, double, kernel": 1.69e6,
    "crr 256, double, arrays": 20.6e6,
}


def table(*rows: list[str]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def rate(value: float) -> str:
    rounded = float(f"{value:.3g}")
    return f"{rounded / 1e6:g} M" if rounded >= 1e6 else f"{rounded:,.0f}"


def short(engine: str) -> str:
    """An engine's name without its selector or details."""
    return re.sub(r"^\d+:\d+ | \(.*", "", engine)


def error(value: float) -> str:
    return f"{value:.1e}".replace("e-0", "e-")


def gpu(f: Figures) -> str:
    def tree_share(per_second: float, nodes: str, limit: float = GPU_DOUBLE) -> str:
        return f"{per_second * f[nodes + ', nodes'] * TREE_OPERATIONS / limit:.0%}"

    def beside_fastvol(title: str, name: str, target: str) -> list[str]:
        single = "single" in name
        share = tree_share(f[name], name.split(",")[0], GPU_SINGLE if single else GPU_DOUBLE)
        peer = f"fastvol {rate(FASTVOL[name])} (quoted)"
        return [title, f"**{rate(f[name])}**", peer, target, "at most " * single + share]

    auto, sample = f["auto, double, arrays"], f["sample workload, kernel"]
    small = f["1024 options, crr 2048, double, kernel"]
    return table(
        [f.where("crr 256, double, kernel"), "Kernwell", "peer", "target", "share of the limit"],
        beside_fastvol("double, 256 steps", "crr 256, double, kernel", "100 M"),
        beside_fastvol("single, 256 steps", "crr 256, single, kernel", "250 M"),
        beside_fastvol("double, 1,024 steps", "crr 1024, double, kernel", "8 M"),
        beside_fastvol("double, 256 steps, arrays to array", "crr 256, double, arrays", "70 M"),
        ["`auto`, a mixed book, arrays to array", f"**{rate(auto)}**", "none", "25 M",
         f"{auto * f['auto, nodes'] * AUTO_OPERATIONS / GPU_DOUBLE:.0%}"],
        ["1,024 options, 2,048 steps, double", f"**{small:.2f} ms**",
         "NVIDIA's sample, European only, 0.52 ms (quoted)", "1.0 ms",
         tree_share(1024e3 / small, "crr 2048")],
        ["AMD's sample workload, rolled back", f"**{rate(sample)}**",
         f"its classic layout {rate(f['sample workload, classic layout'])} (same run)", "300 M",
         "at most " + tree_share(sample, "sample workload", GPU_SINGLE)],
    ) + "\n\n" + table(
        ["steps", "nodes computed", "nodes in the tree"],
        *([f"{n:,}", f"{f[f'crr {n}, nodes']:,.0f}", f"{n * (n + 1) // 2:,}"] for n in (256, 1024, 2048)),
    )


def one_core(f: Figures) -> str:
    crr, auto, quantlib = f["crr 256"], f["auto, rate"], f["QdFp fast, reference book"]
    return table(
        ["one core, double", "Kernwell", "baseline, same run", "ratio", "target", "share of the limit"],
        ["American `crr`, 256 steps", rate(crr), f"plain Java loop {rate(f['plain loop'])}",
         f"**{crr / f['plain loop']:.1f}×**", "12×",
         f"{crr * f['crr 256, nodes'] * TREE_OPERATIONS / f['peak']:.0%}"],
        ["`auto`, the reference book", f"{rate(auto)}, RMS error {error(f['auto, RMS'])}",
         f"{f.where('QdFp fast, RMS error').split(',')[0]} `QdFpAmericanEngine`, fast scheme"
         f" {rate(quantlib)}, RMS error {error(f['QdFp fast, RMS error'])}",
         f"**{auto / quantlib:.1f}×**", "3×",
         f"{auto * f['auto, nodes'] * AUTO_OPERATIONS / f['peak']:.0%}"],
    )


def vectors(f: Figures) -> str:
    def row(width: str) -> list[str]:
        crr = f[f"{width}: crr 256"]
        found = f.where(f"{width}: crr 256").split(", ")[1].split(";")[0].rstrip(")")
        flags = " ".join(f"`{flag}`" for flag in WIDTHS[width][1:])
        ratio = f"{crr / f[f'{width}: plain loop']:.1f}×"
        return [f"{found} {flags}".strip(), rate(crr), ratio, rate(f[f"{width}: auto"])]

    return table(["one core", "`crr`, 256 steps", "over the plain loop", "`auto`"], *map(row, WIDTHS))


def all_cores(f: Figures) -> str:
    threads = f["threads, all cores"]

    def row(title: str, name: str) -> list[str]:
        one, every = f[f"{name}, one core"], f[f"{name}, all cores"]
        show = (lambda value: f"{value / 1e9:,.0f} G") if name == "peak" else rate
        busy = "" if name == "peak" else f"{f[f'{name}, all cores, busy']:.1f}"
        return [title, show(one), show(every), f"{every / one / threads:.0%}", busy]

    return table(
        ["a second", "1 thread", f"{threads:.0f} threads", "share of linear (target 90%)", "cores busy"],
        row("`crr`, 256 steps", "crr 256"),
        row("`auto`", "auto"),
        row("the processor's limit: multiply-adds in registers", "peak"),
    )


def cpu_driver(f: Figures) -> str:
    ours, classic = f["sample workload, kernel"], f["sample workload, classic layout"]
    return table(
        ["PoCL", "Kernwell", "classic layout, same run", "ratio", "target"],
        ["AMD's sample workload, rolled back", rate(ours), rate(classic), f"**{ours / classic:.0f}×**", "12×"],
    )


def costs(f: Figures) -> str:
    def row(title: str, name: str, target: str) -> list[str]:
        return [title, *(f"{f[f'{d}: {name}']:.1f}" for d in ("gpu", "cpu", "java")), target]

    return table(
        ["in prices of `auto`", short(f.where("gpu: auto")), "PoCL", "JVM", "target"],
        row("a price with five Greeks", "five Greeks", "6"),
        row("a price with four dividends", "four dividends", "3"),
        row("an implied volatility: prices computed", "implied, evaluations", "6"),
        row("an implied volatility: time", "implied, time", ""),
    )


def first_call(f: Figures) -> str:
    return table(
        ["rows of `auto`", "JVM engine", short(f.where(f"gpu, {FIRST_CALL_ROWS[0]}"))],
        *([f"{n:,}", f"{f[f'java, {n}']:.2f} s", f"{f[f'gpu, {n}']:.2f} s"] for n in FIRST_CALL_ROWS),
    )


def process(f: Figures) -> str:
    def row(name: str, target: str) -> list[str]:
        return [name, short(f.where(name)), f"**{f[name]:.2f} s**", target]

    return table(
        ["whole process", "`auto` chose", "time", "target"],
        row("price, the sample book", "1 s"),
        row("price, 1,000,000 rows", "3 s"),
        row("price, 10,000,000 rows, 512 MB heap", "no worse a rate"),
        row("risk, 100,000 American options, 21 x 11 scenarios", "4 s"),
    )


def split(f: Figures) -> str:
    pinnings = ("not pinned", "pinned")
    heads = ["default", "`POCL_AFFINITY=1`"]

    def scaling(parts: int) -> list[str]:
        names = (f"pricing, {parts} sub-devices, {pinning}" for pinning in pinnings)
        return [str(parts), *(f"{rate(f[n])} ({f[n + ', of linear']:.0f}%; {f[n + ', busy']:.1f})" for n in names)]

    def latency(when: str) -> list[str]:
        names = (f"latency, {when}, {pinning}" for pinning in pinnings)
        return [when, *(f"{f[n + ', median']:,.0f} ({f[n + ', 95th percentile']:,.0f})" for n in names)]

    def start(caches: str) -> list[str]:
        return [caches, *(f"{f[f'start-up, {device}, {caches}']:.2f} s" for device in ("gpu", "cpu"))]

    return "\n\n".join([
        table(["PoCL sub-devices: options a second (share of linear, target 85%; cores busy)", *heads],
              *map(scaling, (1, 2, 4, 8, 16))),
        table(["a short job's latency in µs: median (95th percentile)", *heads],
              *map(latency, ("other partition idle", "other partition busy", "busy device, no partitions"))),
        table(["`--device gpu`", "`--device all`", "ratio"],
              [rate(f["pricing, gpu"]), rate(f["pricing, all"]), f"{f['pricing, all over gpu']:.2f}"]),
        table(["a process that prices one option", f.where("start-up, gpu, cold caches"), "PoCL"],
              *map(start, ("cold caches", "only the driver's cache warm", "warm caches"))),
    ])


def launch(f: Figures) -> str:
    def row(device: str, title: str) -> list[str]:
        ours, theirs = (f[f"{device}: launch, {who}"] for who in ("Kernwell, checked", "LWJGL, unchecked"))
        return [title, f"{ours:.2f} µs", f"{theirs:.2f} µs", f"**{ours / theirs:.2f}**", "1.3"]

    return table(
        ["one launch", "Kernwell, checked", "LWJGL, unchecked, same run", "ratio", "target"],
        row("gpu", f.where("gpu: launch, LWJGL, unchecked")),
        row("cpu", "PoCL"),
    )


def errors(f: Figures) -> str:
    def row(title: str, method: str, what: str, promised: str = "") -> list[str]:
        cells = (
            " / ".join(error(f[f"{method}, {precision}, {what}, {size}"]) for size in ("RMS", "largest"))
            for precision in ("double", "single")
        )
        return [title, *cells, promised]

    return table(
        ["RMS / largest error", "double", "single", "promised in double"],
        row("`auto`, European price", "auto", "european", "largest 1e-12"),
        row("`auto`, American price", "auto", "american", "5e-6 / 1e-4"),
        row("`auto`, price with dividends", "auto", "dividends", "2e-5 / 1.5e-4"),
        row("`auto`, American delta, absolute", "auto", "delta", "RMS 5e-4"),
        row("`auto`, American gamma × spot × σ√T, absolute", "auto", "gamma", "RMS 1e-2"),
        row("`auto`, American theta", "auto", "theta", "RMS 1e-4"),
        row("`auto`, American vega", "auto", "vega", "RMS 6e-4"),
        row("`auto`, American rho", "auto", "rho", "RMS 2e-3"),
        *(
            row(f"`{tree}`, {steps:,} steps, American price", f"{tree}, {steps} steps", "american")
            for tree, steps in (("crr", 256), ("crr", 1024), ("lr", 255), ("lr", 1023))
        ),
    )


TABLES = {
    "gpu": gpu,
    "one-core": one_core,
    "vectors": vectors,
    "all-cores": all_cores,
    "cpu-driver": cpu_driver,
    "costs": costs,
    "first-call": first_call,
    "process": process,
    "split": split,
    "launch": launch,
    "errors": errors,
}
