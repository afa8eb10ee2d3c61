"""The JVM inside an interpreter: signals, threads, forks and the exit."""

import os
import pickle
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import kernwell as kw

PUT: dict[str, Any] = dict(type="put", spot=36, expiry=1, rate=0.06, volatility=0.2)
START = f"""
import os, signal, threading, time
import numpy as np
import kernwell as kw
PUT = {PUT}
# Left alone, this takes days.
ENDLESS = dict(PUT, strike=np.linspace(30, 50, 1_000_000), method="crr", steps=20_000)
"""


def succeeds(script: str) -> str:
    """Runs a script in a fresh interpreter that can find no other Java, and returns its output."""
    environment = {name: value for name, value in os.environ.items() if "JAVA" not in name}
    done = subprocess.run(
        [sys.executable, "-W", "ignore::DeprecationWarning", "-c", START + textwrap.dedent(script)],
        env=environment | {"PATH": ""},
        capture_output=True,
        text=True,
        timeout=90,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_ctrl_c_stops_a_long_call_and_leaves_the_package_usable() -> None:
    script = """
        import pandas as pd
        for way in ({}, {"decimal": "point"}):
            before = kw.price(strike=40, **PUT, **way)
            threading.Timer(1.5, os.kill, [os.getpid(), signal.SIGINT]).start()
            try:
                kw.price(**ENDLESS, **way)
            except KeyboardInterrupt:
                print(kw.price(strike=40, **PUT, **way) == before)
        print(kw.price(pd.DataFrame({"strike": [40]}), exercise="a", **PUT).price[0] == before)
    """
    assert succeeds(script) == "True\n" * 3


def test_the_interpreter_exits_while_daemon_threads_price() -> None:
    script = """
        priced = threading.Event()
        def price_for_ever():
            while kw.price(strike=40, **PUT):
                priced.set()
        threading.Thread(target=price_for_ever, daemon=True).start()
        threading.Thread(target=lambda: kw.price(**ENDLESS), daemon=True).start()
        priced.wait()
        time.sleep(1.5)
    """
    assert succeeds(script) == ""


def test_a_fork_works_before_the_first_call_and_is_refused_after_it() -> None:
    script = """
        import collections.abc, gc, sys
        def in_child():
            if os.fork() == 0:
                try:
                    print(round(kw.price(strike=40, **PUT), 4))
                except RuntimeError as refusal:
                    print('"spawn"' in str(refusal))
                assert not isinstance(type("New", (), {})(), collections.abc.Sequence)
                gc.collect()
                sys.exit()
            assert os.wait()[1] == 0
        in_child()
        kw.price(strike=40, **PUT)
        import jpype
        def pause_java_often():
            for _ in range(30):
                jpype.JClass("java.lang.System").gc()
        collecting = threading.Thread(target=pause_java_often)
        collecting.start()
        while collecting.is_alive():
            in_child()
        print(round(kw.price(strike=40, **PUT), 4))
    """
    first, *refused, last = succeeds(script).split()
    assert (first, set(refused), last) == ("4.4867", {"True"}, "4.4867")


def test_java_starts_from_its_cache() -> None:
    script = """
        os.environ["KERNWELL_JAVA_OPTS"] = "-Xlog:class+load:file=classes.log"
        kw.price(strike=40, **PUT)
    """
    succeeds(script)
    assert "python.ArrayCall source: shared objects file" in Path("classes.log").read_text()


def test_another_jvm_in_the_process_is_named() -> None:
    script = """
        import jpype
        from kernwell._jvm import HOME
        jpype.startJVM(str(next(HOME.glob("runtime/lib/server/libjvm.*"))),
                       "--enable-native-access=ALL-UNNAMED")
        try:
            kw.price(strike=40, **PUT)
        except RuntimeError as refusal:
            print(refusal)
    """
    assert "this process has loaded another" in succeeds(script)


def test_java_outlives_a_change_of_the_fault_handler() -> None:
    script = """
        import faulthandler, jpype
        faulthandler.enable()
        kw.price(strike=40, **PUT)
        faulthandler.disable()
        kw.price(strike=40, **PUT)
        try:
            # The interpreter finds this null by its fault.
            jpype.JClass("java.lang.StringBuilder")(jpype.JObject(None, "java.lang.String"))
        except jpype.JException as failure:
            print(type(failure).__name__)
    """
    assert succeeds(script) == "java.lang.NullPointerException\n"


@pytest.mark.parametrize("way", [{}, {"decimal": "point"}])
def test_threads_share_a_pricer(way: dict[str, Any]) -> None:
    chains = [np.linspace(20 + chain, 60, 50 * chain + 1) for chain in range(24)]
    with kw.Pricer(device="java") as pricer, ThreadPoolExecutor(6) as threads:
        together = threads.map(lambda strikes: pricer.price(strike=strikes, **PUT, **way), chains)
        for strikes, prices in zip(chains, together):
            assert prices.tolist() == pricer.price(strike=strikes, **PUT).tolist()


def test_a_pricer_is_pickled_as_its_settings() -> None:
    tree = kw.Pricer(method="lr", steps=51)
    assert pickle.loads(pickle.dumps(tree.price))(strike=40, **PUT) == tree.price(strike=40, **PUT)
