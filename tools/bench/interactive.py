#!/usr/bin/env python3
"""Measures what a user waits for: two plots, the window's frame rate, and a reload.

The window is watched from outside, through the screen of an X server of its own. Exits 1 if a
figure misses its target. Needs Xvfb and xdotool, and a quiet machine.
"""

import argparse
import mmap
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Iterator

SCENES = Path(__file__).resolve().parent / "scenes"
WIDTH, HEIGHT = 1280, 720
ROUNDS = 5
FLIGHT_SECONDS = 3
POLL_SECONDS = 0.002


def plot_seconds(program: str, folder: Path, *options: str) -> float:
    """The median time of the whole process."""
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        subprocess.run([program, "plot", "circle", "-o", str(folder / "plot.png"), *options],
                       check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@contextmanager
def running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as child:
        try:
            yield child
        finally:
            child.terminate()


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.perf_counter() + 30
    while not condition():
        if time.perf_counter() > deadline:
            sys.exit("the window did not show what was expected")
        time.sleep(POLL_SECONDS)


class Screen:
    def __init__(self, file: Path) -> None:
        with file.open("rb") as stream:
            self.memory = mmap.mmap(stream.fileno(), 0, prot=mmap.PROT_READ)

    def middle_row(self) -> bytes:
        start = len(self.memory) - 4 * WIDTH * (HEIGHT // 2)
        return self.memory[start:start + 4 * WIDTH]

    def rows_drawn(self) -> int:
        """The height that the picture was rendered at: an enlarged one repeats its rows."""
        band = range(HEIGHT * 5 // 12, HEIGHT * 7 // 12 + 1)
        starts = (len(self.memory) - 4 * WIDTH * (HEIGHT - y) + WIDTH * 3 // 2 for y in band)
        rows = [self.memory[start:start + WIDTH] for start in starts]  # the middle quarter
        return round(HEIGHT * statistics.mean(a != b for a, b in zip(rows, rows[1:])))

    def wait_for_rest(self) -> None:
        def at_rest() -> bool:
            before = self.middle_row()
            time.sleep(1)
            return any(before) and self.middle_row() == before
        wait_until(at_rest)

    def flight(self) -> tuple[float, int]:
        """Frames a second, and the median height that they were rendered at."""
        heights: list[int] = []
        last, start = self.middle_row(), time.perf_counter()
        while time.perf_counter() - start < FLIGHT_SECONDS:
            time.sleep(POLL_SECONDS)
            row = self.middle_row()
            if row != last:
                heights.append(self.rows_drawn())
            last = row
        return len(heights) / FLIGHT_SECONDS, statistics.median_low(heights or [0])


def reload_seconds(screen: Screen, preset: Path, text: str) -> float:
    screen.wait_for_rest()
    before = screen.middle_row()
    preset.with_suffix(".new").write_text(text)
    start = time.perf_counter()
    preset.with_suffix(".new").rename(preset)
    wait_until(lambda: screen.middle_row() != before)
    return time.perf_counter() - start


def window_figures(program: str, folder: Path) -> tuple[float, int, float]:
    """The frames' rate and height while a key flies the camera, and the slowest reload."""
    text = (SCENES / "ring24.toml").read_text()
    preset = folder / "ring24.toml"
    preset.write_text(text)
    with running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", str(folder),
                  "-screen", "0", f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        env = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}",
               "SDL_VIDEODRIVER": "x11"}
        screen = Screen(folder / "Xvfb_screen0")
        with running([program, "view", preset.name, "--size", f"{WIDTH}x{HEIGHT}"],
                     env=env, cwd=folder):
            delay = max(reload_seconds(screen, preset, f"{text}\n[look]\nexposure = {-0.1 * i}\n")
                        for i in range(1, ROUNDS + 1))
            subprocess.run(["xdotool", "search", "--name", "infinisphere", "windowfocus", "--sync",
                            "keydown", "w"], env=env, check=True)
            return (*screen.flight(), delay)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of infinisphere")
    program = str(parser.parse_args().program.resolve())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        default = plot_seconds(program, folder)
        # On a perfect mirror no ray fades, so all but the absorbed make their 200 bounces.
        fan = plot_seconds(program, folder, "--fan", "1000", "--bounces", "200",
                           "--set", "shell.reflectance=1", "--set", "sphere.0.radius=0.001")
        rate, rows, delay = window_figures(program, folder)
    figures = [
        ("default plot", f"{default:.3f} s", "under 0.3 s", default < 0.3),
        ("1,000 rays of 200 bounces", f"{fan:.3f} s", "under 2 s", fan < 2),
        (f"ring24 in a {WIDTH}x{HEIGHT} window", f"{rate:.1f} fps", "30 fps", rate >= 30),
        ("saved edit to screen", f"{delay:.3f} s", "under 0.3 s", delay < 0.3),
    ]
    for label, value, target, met in figures:
        print(f"{label:<32}{value:>10}   target {target}{'' if met else '   MISSED'}")
    print(f"in motion, the window drew about {rows * WIDTH // HEIGHT}x{rows} pixels")
    return 0 if all(met for *_, met in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
