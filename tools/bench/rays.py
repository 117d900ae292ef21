#!/usr/bin/python3
"""Camera rays a second, against POV-Ray's in the same run, once the two pictures agree.

Ours is the whole `still` process at 1080p; POV-Ray's is net of its start-up. Exits 1 if the
pictures differ or a ratio misses its target.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

from figures import Figure, Usage, best_of, measure, report
from fresh import scene_file
from pictures import mean_light, read_bmp, share_apart

PLAIN = ["look.tonemap=", "look.bloom=", "look.hue_shift=", "look.exposure="]


@dataclass
class Case:
    samples: int
    target: float
    chaotic: bool = False  # curved mirrors magnify rounding, so only the means can agree
    built_in: bool = False
    settings: list[str] = field(default_factory=list)


CASES = {
    "three": Case(64, 8000),
    "ring24": Case(64, 2000),
    "swarm150": Case(64, 450),
    "deep": Case(64, 6000),
    "mirrors": Case(16, 250, chaotic=True),
    "glass": Case(16, 200, chaotic=True),
    "tubes": Case(16, 50),
    "snowman": Case(16, 50, chaotic=True, built_in=True,
                    settings=["box.0.checker=", "box.0.checker_color="]),
}


def compare(program: Path, name: str, preset: str, case: Case, folder: Path) -> Iterator[Figure]:
    threads = len(os.sched_getaffinity(0))
    scene, theirs, ours = folder / "scene.pov", folder / "povray.bmp", folder / "ours.bmp"
    scene.write_bytes(subprocess.run([program.with_name("povray_export"), preset, *case.settings],
                                     stdout=subprocess.PIPE, check=True).stdout)

    def povray(width: int, height: int) -> Usage:
        return measure(["povray", f"+I{scene}", f"+O{theirs}", "+FB", "File_Gamma=sRGB", "-D",
                        "-A", "-GA", "+BS8", f"+W{width}", f"+H{height}", f"+WT{threads}"],
                       quiet=True)

    def still(size: str, samples: int, *settings: str) -> Usage:
        sets = [word for setting in (*case.settings, *settings) for word in ("--set", setting)]
        return measure([str(program), "still", preset, "--quiet", "--size", size,
                        "--samples", str(samples), "-o", str(ours), *sets])

    start_up = min(povray(1, 1) for _ in range(2)).seconds
    # POV-Ray gets a picture that takes it some seconds, since it reports in tenths of one.
    trial = max(povray(160, 90).seconds - start_up, 0.02)
    rows = min(9 * round(10 * (5 / trial)**0.5), 1080)
    columns = rows * 16 // 9
    slow, fast = best_of(2, lambda: povray(columns, rows),
                         lambda: min(still("1080p", case.samples) for _ in range(2)))

    # POV-Ray follows no more bounces than this.
    still(f"{columns}x{rows}", 1, "render.max_bounces=255")
    a, b = read_bmp(ours), read_bmp(theirs)
    if case.chaotic:
        yield Figure(f"{name}, mean light apart", 100 * abs(mean_light(a) / mean_light(b) - 1),
                     "%", 1)
    else:
        yield Figure(f"{name}, pixels over two codes apart", 100 * share_apart(a, b, 2), "%", 0.1)
    our_rate = 1920 * 1080 * case.samples / fast.seconds / 1e6
    their_rate = columns * rows / (slow.seconds - start_up) / 1e6
    yield Figure(f"{name}, times POV-Ray", our_rate / their_rate, "x", case.target,
                 f"{our_rate:.1f} against {their_rate:.3f} million rays a second", at_least=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="infinisphere, with povray_export beside it")
    parser.add_argument("scenes", nargs="*", default=list(CASES),
                        help=f"preset files, or of: {', '.join(CASES)}")
    parser.add_argument("--seed", type=int, help="move every ball and the camera, by this seed")
    arguments = parser.parse_args()
    subprocess.run([arguments.program, "--version"], check=True)
    met = True
    for name in arguments.scenes:
        with tempfile.TemporaryDirectory() as scratch:
            case = CASES.get(name, Case(16, 1, chaotic=True, built_in=True, settings=PLAIN))
            preset = name if case.built_in else str(scene_file(name, arguments.seed, Path(scratch)))
            met &= report(compare(arguments.program, name, preset, case, Path(scratch)))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
