#!/usr/bin/env python3
"""Measures what films cost beyond their rays: segments, memory, encoding and PNGs.

Exits 1 if a figure misses its target. Needs the ffmpeg program, and a quiet machine.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from figures import SCENES, Figure, Usage, best_of, measure, parser_for, run_parts

FLIGHT = "camera.position={ orbit = [0.1, 0.1, 0.62], turns = 0.1 }"
FPS = 30


@dataclass
class Bench:
    program: str
    folder: Path
    shrink: int

    def size(self, width: int, height: int) -> str:
        return "x".join(str(side // self.shrink // 4 * 4) for side in (width, height))

    def run(self, command: str, name: str, size: str, *options: str,
            scene: str = "ring24") -> Usage:
        # A rerun would skip the numbered stills that are there.
        shutil.rmtree(self.folder / "frames", ignore_errors=True)
        (self.folder / name).unlink(missing_ok=True)
        return measure([self.program, command, str(SCENES / f"{scene}.toml"), "--quiet",
                        "--set", FLIGHT, "--size", size, "-o", str(self.folder / name), *options])

    def video(self, name: str, size: str, frames: int, *options: str) -> Usage:
        """The first frames of a film that lasts at least ten seconds."""
        return self.run("video", name, size, "--fps", str(FPS), "--frames", f"0-{frames - 1}",
                        "--duration", str(max(10, frames / FPS)), *options)

    def megabytes(self, name: str) -> float:
        return (self.folder / name).stat().st_size / 1e6


def segments(bench: Bench) -> Iterator[Figure]:
    frames = 300
    size = bench.size(1280, 720)
    # One segment, with the key frames that x264 would choose by itself.
    whole = ["--encoder-option", f"g={frames}", "--encoder-option", "x264-params=keyint=250"]
    cheap = ["--samples", "2"]  # so that the rays do not hide the cost
    split, single = best_of(3, lambda: bench.video("split.mp4", size, frames, *cheap),
                            lambda: bench.video("single.mp4", size, frames, *cheap, *whole))
    yield Figure("segments, time", 100 * (split.seconds / single.seconds - 1), "%", 3,
                 f"{split.seconds:.2f} s against {single.seconds:.2f} s in one, at {size}")
    many, one = bench.megabytes("split.mp4"), bench.megabytes("single.mp4")
    yield Figure("segments, size", 100 * (many / one - 1), "%", 5,
                 f"{many:.2f} MB against {one:.2f} MB")


def length(bench: Bench) -> Iterator[Figure]:
    size = bench.size(320, 180)
    one, ten = (bench.video("long.mp4", size, minutes * 60 * FPS, "--samples", "1").megabytes
                for minutes in (1, 10))
    # The MP4's own index of frames is all that may grow.
    yield Figure("memory, ten minutes over one", ten / one, "x", 1.05,
                 f"{ten:.0f} MB against {one:.0f} MB, at {size}")


def dome(bench: Bench) -> Iterator[Figure]:
    size = bench.size(4096, 4096)
    for name, frames in [("dome.mp4", 32), ("dome.mov", 12), ("frames/%d.png", 12)]:
        options = ["--codec", "hap"] if name == "dome.mov" else []
        usage = bench.video(name, size, frames, "--samples", "1", "--set",
                            "camera.projection=fisheye", "--set", "look.bloom=0.1", *options)
        yield Figure(f"memory, {size} {Path(name).suffix}", usage.megabytes, "MB", 4000)


def encoder(bench: Bench) -> Iterator[Figure]:
    frames = 90
    size = bench.size(1920, 1080)
    raw = str(bench.folder / "frames.y4m")
    ffmpeg = ["ffmpeg", "-v", "error", "-y", "-i"]
    bench.video("exact.mkv", size, frames, "--codec", "ffv1")
    measure([*ffmpeg, str(bench.folder / "exact.mkv"), "-pix_fmt", "yuv420p", raw])
    ours, theirs = best_of(
        2, lambda: bench.video("film.mp4", size, frames),
        lambda: measure([*ffmpeg, raw, "-preset", "veryfast", "-crf", "18",
                         str(bench.folder / "ffmpeg.mp4")]))
    yield Figure("whole film over ffmpeg's encoding", ours.seconds / theirs.seconds, "x", 3,
                 f"{frames / ours.seconds:.1f} fps against {frames / theirs.seconds:.1f} fps")
    yield Figure(f"memory, {size} film", ours.megabytes, "MB", 1000)


def pngs(bench: Bench) -> Iterator[Figure]:
    size = bench.size(1920, 1080)
    cores = len(os.sched_getaffinity(0))
    # One bounce and one sample leave little to do but compress.
    usage = bench.video("frames/%d.png", size, 60 * cores, "--samples", "1",
                        "--set", "render.max_bounces=1", "--threads", str(cores))
    yield Figure("numbered PNGs, cores busy", 100 * usage.cpu_seconds / usage.seconds / cores, "%",
                 85, f"of {cores}, at {60 * cores / usage.seconds:.0f} fps", at_least=True)

    def still(name: str) -> Usage:
        return bench.run("still", name, size, "--samples", "1", scene="swarm150")

    png, bmp = best_of(7, lambda: still("a.png"), lambda: still("a.bmp"))
    yield Figure("a PNG beyond a BMP", png.seconds - bmp.seconds, "s", 0.1,
                 f"{png.seconds:.3f} s against {bmp.seconds:.3f} s")


def print_qualities(bench: Bench) -> None:
    """The table of docs/formats.md: each codec and quality against the exact frames, in luma."""
    frames = 30
    size = bench.size(1280, 720)
    bench.video("exact.mkv", size, frames, "--samples", "4", "--codec", "ffv1")
    yuv = "settb=1,setpts=N,scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv444p10"

    def cell(name: str, *options: str) -> str:
        usage = bench.video(name, size, frames, "--samples", "4", *options)
        log = subprocess.run(["ffmpeg", "-nostdin", "-i", name, "-i", "exact.mkv", "-lavfi",
                              f"[0]{yuv}[a];[1]{yuv}[b];[a][b]psnr", "-f", "null", "-"],
                             cwd=bench.folder, capture_output=True, text=True, check=True).stderr
        decibels = float(log.split("PSNR y:")[1].split()[0])
        megabits = bench.megabytes(name) * 8 * FPS / frames
        return f"{decibels:.1f} dB, {megabits:.0f} Mb/s, {usage.cpu_seconds:.1f} s"

    for codec in ("h264", "hevc", "av1", "vp9", "prores", "hap", "ffv1"):
        cells = [cell("a.mov" if codec == "hap" else "a.mkv", "--codec", codec, "--quality", name)
                 for name in ("web", "high", "master")]
        print(f"| `{codec}` | {' | '.join(cells)} |", flush=True)
    print(f"| GIF | | {cell('a.gif')} | |")


def main() -> int:
    parts = (segments, length, dome, encoder, pngs)
    parser = parser_for(__doc__, parts)
    parser.add_argument("--shrink", type=int, choices=range(1, 33), default=1, metavar="N",
                        help="divide every size by N, to try out the script")
    parser.add_argument("--qualities", action="store_true",
                        help="instead, measure every codec at every quality")
    arguments = parser.parse_args()
    if arguments.qualities:
        with tempfile.TemporaryDirectory() as folder:
            print_qualities(Bench(arguments.program, Path(folder), arguments.shrink))
        return 0
    return run_parts(parts, arguments.only,
                     lambda folder: Bench(arguments.program, folder, arguments.shrink))


if __name__ == "__main__":
    sys.exit(main())
