#!/usr/bin/python3
"""What a frame costs: automatic sampling, many balls, threads, the look, projections, start-up.

Exits 1 if a figure misses its target. Needs a quiet machine.
"""

import math
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Iterator

from figures import Figure, Usage, best_of, measure, parser_for, run_parts
from fresh import scene_file
from pictures import psnr, read_bmp

CLOUD = """
shell.reflectance = 0.9
camera = {{ position = [0.1, 0.1, 0.93], fov = 80 }}
[[group]]
layout = "cloud"
count = {count}
size = 0.85
radius = {radius}
seed = {seed}
colors = ["cyan", "magenta"]
rotate = [{{ plane = "zx", turns = {turns} }}]
"""


@dataclass
class Bench:
    program: str
    folder: Path
    seed: int | None

    def scene(self, name: str) -> Path:
        return scene_file(name, self.seed, self.folder)

    def cloud(self, count: int, turns: int = 0) -> Path:
        """However many, the balls cover as much of the view."""
        path = self.folder / f"cloud{count}-{turns}.toml"
        path.write_text(CLOUD.format(count=count, radius=0.3 / count**0.5, seed=self.seed or 0,
                                     turns=turns))
        return path

    def still(self, preset: Path, samples: int | str, *options: str) -> Usage:
        return measure([self.program, "still", str(preset), "--quiet", "--samples", str(samples),
                        "-o", str(self.folder / f"{samples}.bmp"), *options])

    def decibels(self, samples: int | str, converged: int) -> float:
        return psnr(*(read_bmp(self.folder / f"{n}.bmp") for n in (samples, converged)))

    def frames(self, preset: Path, count: int, *options: str, samples: str = "1") -> Usage:
        shutil.rmtree(self.folder / "frames", ignore_errors=True)
        return measure([self.program, "video", str(preset), "--quiet", "--samples", samples,
                        "--frames", f"0-{count - 1}", "-o", str(self.folder / "frames/%d.bmp"),
                        *options])


def lights(bench: Bench) -> Iterator[Figure]:
    scenes = {name: bench.scene(name) for name in ("three", "ring24", "swarm150", "deep")}
    for name, scene in (*scenes.items(), ("3,000 balls", bench.cloud(3000))):
        still = partial(bench.still, scene)
        still(400)
        auto, fixed = best_of(5, partial(still, "auto"), partial(still, 6))
        yield Figure(f"{name}, auto from converged", bench.decibels("auto", 400), "dB", 42,
                     f"6 samples give {bench.decibels(6, 400):.1f} dB", at_least=True)
        yield Figure(f"{name}, auto over 6 samples", auto.seconds / fixed.seconds, "x", 1,
                     f"{auto.seconds:.3f} s against {fixed.seconds:.3f} s")


def scattering(bench: Bench) -> Iterator[Figure]:
    for name, converged in (("mirrors", 400), ("glass", 144)):
        still = partial(bench.still, bench.scene(name))
        still(converged)
        auto = still("auto").seconds
        few, many = still(9).seconds, still(36).seconds
        low, high = bench.decibels(9, converged), bench.decibels(36, converged)
        fixed = few * math.exp(math.log(many / few) * (42 - low) / (high - low))
        yield Figure(f"{name}, auto from converged", bench.decibels("auto", converged), "dB", 42,
                     at_least=True)
        yield Figure(f"{name}, auto over fixed at 42 dB", auto / fixed, "x", 0.5,
                     f"{auto:.1f} s against {fixed:.1f} s, from 9 and 36 samples")


def crowds(bench: Bench) -> Iterator[Figure]:
    few, many, most = best_of(2, *(partial(bench.still, bench.cloud(count), 4)
                                   for count in (1000, 10000, 100000)))
    yield Figure("10,000 balls over 1,000", many.seconds / few.seconds, "x", 4,
                 f"{many.seconds:.2f} s against {few.seconds:.2f} s; 100,000 {most.seconds:.2f} s")
    # In a picture this small, a frame is little but moving and preparing the scene.
    moving, one = best_of(3, *(partial(bench.frames, bench.cloud(count, turns=1), 200, "--size",
                                       "8x8") for count in (10000, 1)))
    yield Figure("moving 10,000 objects, a frame", (moving.seconds - one.seconds) / 200 * 1000,
                 "ms", 5)


def threads(bench: Bench) -> Iterator[Figure]:
    still = partial(bench.still, bench.scene("swarm150"), 144, "--threads")
    one, two = best_of(3, partial(still, "1"), partial(still, "2"))
    yield Figure("two threads over one", one.seconds / two.seconds, "x", 1.9,
                 f"{one.seconds:.2f} s against {two.seconds:.2f} s", at_least=True)
    # A frame of 8x8 pixels is all the work that threads cannot share, and a little more.
    for name, preset, count in (("aurora", Path("aurora"), 8),
                                ("10,000 balls", bench.cloud(10000, turns=1), 2)):
        frames = partial(bench.frames, preset)
        one_thread = ("--threads", "1", "--set", "video.duration=20")
        many, one, whole = best_of(3, partial(frames, 501, "--size", "8x8", *one_thread),
                                   partial(frames, 1, "--size", "8x8", *one_thread),
                                   partial(frames, count, *one_thread, samples="auto"))
        serial, frame = (many.seconds - one.seconds) / 500, (whole.seconds - one.seconds) / count
        yield Figure(f"{name}, serial share at most", 100 * serial / frame, "%", 100 / 64,
                     f"{serial * 1000:.2f} ms of {frame * 1000:.0f} ms")


def look(bench: Bench) -> Iterator[Figure]:
    frames = partial(bench.frames, bench.scene("ring24"), 40)
    settings = ("bloom=0.2", "tonemap=filmic", "hue_shift=10", "exposure=0.1")
    options = [word for setting in settings for word in ("--set", f"look.{setting}")]
    whole, plain = best_of(5, partial(frames, *options), frames)
    yield Figure("the whole look, a 1080p frame", (whole.seconds - plain.seconds) / 40 * 1000,
                 "ms", 10)


def projections(bench: Bench) -> Iterator[Figure]:
    still = partial(bench.still, bench.scene("ring24"), 36, "--size", "1440x1440")
    # A fisheye's corners have no rays.
    for name, share in (("fisheye", math.pi / 4), ("equirect", 1), ("parallel", 1)):
        options = ["--set", "camera.fov=", "--set", f"camera.projection={name}"]
        other, perspective = best_of(3, partial(still, *options), still)
        yield Figure(f"{name} over perspective, a ray", other.seconds / share / perspective.seconds,
                     "x", 1.3)


def start_up(bench: Bench) -> Iterator[Figure]:
    linked = subprocess.run(["ldd", bench.program], capture_output=True, text=True, check=True)
    libraries = [line.split()[2] for line in linked.stdout.splitlines() if "=> /" in line]
    empty = str(bench.folder / "empty")
    subprocess.run(["c++", "-x", "c++", "-", "-x", "none", "-Wl,--no-as-needed", *libraries,
                    "-o", empty], input="int main() {}", text=True, check=True)
    ours, nothing = best_of(30, partial(measure, [bench.program, "presets"]),
                            partial(measure, [empty]))
    yield Figure("start-up beyond an empty program", (ours.seconds - nothing.seconds) * 1000, "ms",
                 10, f"{ours.seconds * 1000:.0f} ms in all")


def main() -> int:
    parts = (lights, scattering, crowds, threads, look, projections, start_up)
    parser = parser_for(__doc__, parts)
    parser.add_argument("--seed", type=int, help="move every ball and the camera, by this seed")
    arguments = parser.parse_args()
    return run_parts(parts, arguments.only,
                     lambda folder: Bench(arguments.program, folder, arguments.seed))


if __name__ == "__main__":
    sys.exit(main())
