"""What the benchmarks share: timing a process, and reporting a figure beside its target."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, TypeVar

SCENES = Path(__file__).resolve().parent / "scenes"
Bench = TypeVar("Bench")


@dataclass(order=True)
class Usage:
    seconds: float
    cpu_seconds: float
    megabytes: float


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    target: float
    detail: str = ""
    at_least: bool = False

    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target


def measure(command: list[str], quiet: bool = False) -> Usage:
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL if quiet else None) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime,
                 usage.ru_maxrss * 1024 / 1e6)


def best_of(rounds: int, *runs: Callable[[], Usage]) -> list[Usage]:
    """The fastest of each run. They take turns, so that a busy spell slows them alike."""
    results = [[run() for run in runs] for _ in range(rounds)]
    return [min(usages) for usages in zip(*results)]


def report(figures: Iterable[Figure]) -> bool:
    """Prints each figure as it comes, and says whether all met their targets."""
    met = True
    for figure in figures:
        target = f"{'>=' if figure.at_least else '<='} {figure.target:g}"
        print(f"{figure.name:40}{figure.value:9.2f} {figure.unit:3}{target:>9}  "
              f"{'ok  ' if figure.met() else 'MISS'}  {figure.detail}", flush=True)
        met &= figure.met()
    return met


def parser_for(description: str, parts: Iterable[Callable[..., object]]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("program", help="the infinisphere program")
    parser.add_argument("--only", choices=[part.__name__ for part in parts], action="append",
                        help="run just this part")
    return parser


def run_parts(parts: Iterable[Callable[[Bench], Iterable[Figure]]], only: list[str] | None,
              bench_in: Callable[[Path], Bench]) -> int:
    """Runs each part in a folder of its own, and returns the exit status."""
    met = True
    for part in parts:
        if not only or part.__name__ in only:
            with tempfile.TemporaryDirectory() as folder:
                met &= report(part(bench_in(Path(folder))))
    return 0 if met else 1
