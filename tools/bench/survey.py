#!/usr/bin/env python3
"""Times every preset, shape, material, dimension, projection, format and command, small and large.

There are no targets: look for the line that is out of step with its neighbours.
"""

import random
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator

from figures import measure, parser_for

Job = tuple[str, list[str]]
SIZES = ("480x270", "1920x1080")
MATERIALS = {"light": "", "matte": "", "mirror": "color = 0.9\n", "glass": ""}


def scene(folder: Path, seed: int, shape: str = "sphere", material: str = "light",
          dimensions: int = 3, shell: bool = True) -> str:
    """Two dozen lights, and three objects of one kind among them."""
    generator = random.Random(seed)

    def point(distance: float) -> list[float]:
        direction = [generator.gauss(0, 1) for _ in range(dimensions)]
        return [x * distance / sum(y * y for y in direction)**0.5 for x in direction]

    def geometry() -> str:
        return {"sphere": f"center = {point(0.35)}\nradius = 0.14",
                "tube": f"from = {point(0.5)}\nto = {point(0.5)}\nradius = 0.04",
                "box": f"center = {point(0.35)}\nsize = {[0.2] * dimensions}",
                "plane": f"point = {(foot := point(0.92))}\nnormal = {foot}"}[shape]

    text = f"dimensions = {dimensions}\ncamera.position = {point(0.62)}\n"
    text += "shell.reflectance = 0.85\n" if shell else "background = 0.3\n"
    text += (f'[[group]]\nlayout = "shell"\ncount = 24\nsize = 0.8\nlimb = 0.8\n'
             f'radius = {0.05 if dimensions < 4 else 0.17}\ncolors = ["gold", "blue"]\n')
    for _ in range(3):
        text += f'[[{shape}]]\n{geometry()}\nmaterial = "{material}"\n{MATERIALS[material]}'
    path = folder / f"{shape}-{material}-{dimensions}-{shell}.toml"
    path.write_text(text)
    return str(path)


def still(preset: str, *settings: str) -> list[str]:
    return ["still", preset, "-o", "out/a.bmp", *(word for s in settings for word in ("--set", s))]


def presets(program: str, _folder: Path, _seed: int) -> Iterator[Job]:
    listed = subprocess.run([program, "presets"], capture_output=True, text=True, check=True)
    for line in listed.stdout.splitlines():
        name = line.split()[0]
        yield name, [*still(name), "--time", "1"]


def objects(_program: str, folder: Path, seed: int) -> Iterator[Job]:
    for shell in (True, False):
        for shape in ("sphere", "tube", "box", "plane"):
            for material in MATERIALS:
                if (shape, material) != ("plane", "glass"):
                    yield (f"{material} {shape}{'' if shell else ', no shell'}",
                           still(scene(folder, seed, shape, material, shell=shell)))


def cameras(_program: str, folder: Path, seed: int) -> Iterator[Job]:
    yield "2D", still(scene(folder, seed, dimensions=2))
    plain = scene(folder, seed)
    for projection in ("perspective", "fisheye", "equirect"):
        yield projection, still(plain, f"camera.projection={projection}")
    yield "parallel", still(plain, "camera.projection=parallel", "camera.width=1")
    yield "from outside", still(plain, "camera.position=[0.3,0.4,1.6]")
    yield "at the centre", still(plain, "camera.position=[0,0,0]", "camera.look_at=[1,0,0]")
    yield "reflectance 0.99", still(plain, "shell.reflectance=0.99")
    yield "reflectance 1", still(plain, "shell.reflectance=1")
    yield "motion blur", still(plain, "render.shutter=0.5", "camera.position={orbit=[0,0.2,0.6]}")
    for view in ("slice", "average", "nearest", "first"):
        yield f"4D, {view}", still(scene(folder, seed, dimensions=4), f"camera.view={view}")


def formats(_program: str, _folder: Path, _seed: int) -> Iterator[Job]:
    for extension in ("bmp", "png", "jpg", "tga", "hdr", "exr"):
        yield f"still .{extension}", ["still", "aurora", "-o", f"out/a.{extension}"]
    film = ["video", "aurora", "--frames", "0-15"]
    for codec in ("h264", "hevc", "av1", "vp9", "prores", "ffv1"):
        yield f"16 frames of {codec}", [*film, "--codec", codec, "-o", "out/a.mkv"]
    for name in ("a.gif", "%d.png", "%d.jpg", "%d.exr"):
        yield f"16 frames as {name}", [*film, "-o", f"out/{name}"]


def commands(_program: str, _folder: Path, _seed: int) -> Iterator[Job]:
    for preset in ("circle", "aurora", "glass-ball"):
        for kind in ("paths", "phase", "bounces"):
            yield f"plot {preset}, {kind}", ["plot", preset, "--kind", kind, "-o", "out/a.png"]
        yield f"trace {preset}, 1,000 rays", ["trace", preset, "--fan", "1000", "--format", "json"]
        yield f"check {preset}", ["check", preset]


def main() -> None:
    parts = (presets, objects, cameras, formats, commands)
    parser = parser_for(__doc__, parts)
    parser.add_argument("--seed", type=int, default=0, help="places the objects and the camera")
    arguments = parser.parse_args()
    program = str(Path(arguments.program).resolve())
    print(f"{'Seconds at':32}" + "".join(f"{size:>12}" for size in SIZES))
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            if arguments.only and part.__name__ not in arguments.only:
                continue
            for name, words in part(program, Path(folder), arguments.seed):
                print(f"{name:32}", end="")
                for size in SIZES:
                    shutil.rmtree(Path(folder, "out"), ignore_errors=True)
                    sized = (["--set", f"render.size=[{size.replace('x', ',')}]"]
                             if words[0] == "check" else ["--size", size])
                    usage = measure(["env", "-C", folder, program, *words, "--quiet", *sized])
                    print(f"{usage.seconds:12.2f}", end="", flush=True)
                print()


if __name__ == "__main__":
    main()
