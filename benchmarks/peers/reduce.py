"""Times a peer's reductions as ReduceBenchmark times Kernwell's, and prints the same lines.

Usage: reduce.py cupy|torch|pyopencl WORKLOAD...   where a workload is like sum:f32:1024
"""

import math
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np

PERIOD = 50_021
SECONDS = 0.5
FEWEST_CALLS = 5

Call = Callable[[], float]
Prepare = Callable[[str, np.ndarray, float, int], Call]


def cupy_peer() -> tuple[str, Prepare]:
    import cupy

    def prepare(operation: str, block: np.ndarray, outlier: float, length: int) -> Call:
        cupy.get_default_memory_pool().free_all_blocks()
        data = cupy.tile(cupy.asarray(block), length // PERIOD + 1)[:length]
        data[-1] = outlier
        method = getattr(data, operation.replace("product", "prod"))
        return lambda: method().item()

    return f"CuPy {cupy.__version__}", prepare


def torch_peer() -> tuple[str, Prepare]:
    import torch

    def prepare(operation: str, block: np.ndarray, outlier: float, length: int) -> Call:
        torch.cuda.empty_cache()
        data = torch.from_numpy(block).cuda().repeat(length // PERIOD + 1)[:length]
        data[-1] = outlier
        method = getattr(data, operation.replace("product", "prod"))
        return lambda: method().item()

    return f"PyTorch {torch.__version__}", prepare


def pyopencl_peer() -> tuple[str, Prepare]:
    import pyopencl as cl
    import pyopencl.array

    devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    cpu = next(device for device in devices if device.type & cl.device_type.CPU)
    queue = cl.CommandQueue(cl.Context([cpu]))

    def prepare(operation: str, block: np.ndarray, outlier: float, length: int) -> Call:
        host = np.resize(block, length)
        host[-1] = outlier
        data = cl.array.to_device(queue, host)
        function = getattr(cl.array, operation)
        return lambda: function(data).get().item()

    return f"PyOpenCL {cl.VERSION_TEXT} on {cpu.name}", prepare


def is_right(result: float, operation: str, block: np.ndarray, outlier: float, length: int) -> bool:
    counts = (length - 1) // PERIOD + (np.arange(PERIOD) < (length - 1) % PERIOD)
    values = block.astype(np.float64)
    if operation == "sum":
        expected = math.fsum(values * counts) + outlier
        rounding = 1e-4 if block.dtype == np.float32 else 1e-12
        return abs(result - expected) <= rounding * (abs(expected) + math.sqrt(length))
    if operation == "product":
        expected = outlier * math.exp(math.fsum(np.log(values) * counts))
        return math.isclose(result, expected, rel_tol=1e-7)
    return result == (length - 1 if operation == "argmax" else outlier)


def median_micros(call: Call) -> float:
    times: list[int] = []
    end = time.perf_counter() + SECONDS
    while len(times) < FEWEST_CALLS or time.perf_counter() < end:
        start = time.perf_counter_ns()
        call()
        times.append(time.perf_counter_ns() - start)
    return statistics.median(times) / 1e3


def main() -> None:
    peers = {"cupy": cupy_peer, "torch": torch_peer, "pyopencl": pyopencl_peer}
    title, prepare = peers[sys.argv[1]]()
    print(title)
    for workload in sys.argv[2:]:
        operation, element, length = workload.split(":")
        normal = np.random.default_rng(1).standard_normal(PERIOD)
        block = 1 + 1e-7 * normal if operation == "product" else normal
        block = block.astype(np.float32 if element == "f32" else np.float64)
        problem = (operation, block, -100.0 if operation == "min" else 100.0, int(length))
        call = prepare(*problem)
        result = call()
        if not is_right(result, *problem):
            sys.exit(f"{workload} gave the wrong result {result}")
        median_micros(call)
        print(f"{workload}\t{median_micros(call):.1f}\t{float(result).hex()}", flush=True)
        del call


if __name__ == "__main__":
    main()
