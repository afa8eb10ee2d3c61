"""Times Kernwell's reductions beside its peers, checks every result, and prints a table.

Usage: scripts/bench reduce gpu|cpu|bits ...

  gpu   beside CuPy and PyTorch; needs about 9 GiB of GPU memory
  cpu   the OpenCL CPU driver beside PyOpenCL and a parallel DoubleStream
  bits  exact sums on the GPU, the CPU driver and in Java, which must be identical
"""

import subprocess
import sys

from suites import java, peer

KERNWELL = java("ReduceBenchmark")
PEER = peer("reduce.py")

GPU_SHARED = [
    f"sum:f32:{2**28}",
    *(f"{operation}:f64:{2**30}" for operation in ("sum", "min", "max", "product")),
    f"sum:f32:{2**20}",
    "sum:f32:1024",
    f"argmax:f32:{2**31 + 5}",
]
GPU_EXACT = [
    f"sum:f64:{2**28}",
    f"exact:f64:{2**28}",
    f"exact:f64:{2**28}:wide",
    f"exact:f32:{2**28}",
    f"exact:f32:{2**31 + 5}",
]
CPU_SUMS = [f"sum:f64:{2**26}", f"sum:f32:{2**26}"]
CPU_EXACT = [f"exact:f64:{2**26}"]
BITS = [f"exact:f64:{2**24}", f"exact:f64:{2**24}:wide"]

# For each suite, its columns: a heading and the command that fills it.
SUITES = {
    "gpu": {
        "Kernwell": [*KERNWELL, "gpu", *GPU_SHARED, *GPU_EXACT],
        "CuPy": [*PEER, "cupy", *GPU_SHARED],
        "PyTorch": [*PEER, "torch", *GPU_SHARED],
    },
    "cpu": {
        "Kernwell": [*KERNWELL, "cpu", *CPU_SUMS, *CPU_EXACT],
        "PyOpenCL": [*PEER, "pyopencl", *CPU_SUMS],
        "parallel DoubleStream": [*KERNWELL, "stream", CPU_SUMS[0]],
    },
    "bits": {device: [*KERNWELL, device, *BITS] for device in ("gpu", "cpu", "java")},
}


def run_suite(suite: str) -> None:
    rows: dict[str, dict[str, str]] = {}
    for heading, command in SUITES[suite].items():
        finished = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        if finished.returncode != 0:
            sys.exit(f"{finished.stdout}{heading} failed")
        title, *lines = finished.stdout.splitlines()
        print(f"{heading}: {title}", flush=True)
        for workload, micros, result in (line.split("\t") for line in lines):
            cell = result if suite == "bits" else f"{float(micros):,.1f} µs"
            rows.setdefault(workload, {})[heading] = cell

    headings = list(SUITES[suite])
    print("\n| workload | " + " | ".join(headings) + " |\n" + "| --- " * (len(headings) + 1) + "|")
    for workload, cells in rows.items():
        print(f"| {workload} | " + " | ".join(cells.get(name, "") for name in headings) + " |")
    print(flush=True)
    if suite == "bits" and any(len(set(cells.values())) > 1 for cells in rows.values()):
        sys.exit("the exact sums differ")


def main(names: list[str]) -> None:
    if not names or not set(names) <= set(SUITES):
        sys.exit(__doc__)
    for name in names:
        run_suite(name)
