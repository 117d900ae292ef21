"""Scenes that nobody has tuned to: those of scenes/, with everything moved by a seed."""

import math
import random
import re
import tomllib
from pathlib import Path

from figures import SCENES

POINT = re.compile(r"(center|position) = \[([^\]]+)\]")


def scene_file(name: str, seed: int | None, folder: Path) -> Path:
    """Each ball and the camera keep their distance from the centre, but not their direction."""
    original = SCENES / f"{name}.toml"
    if seed is None:
        return original
    generator = random.Random(f"{name} {seed}")

    def moved(match: re.Match[str]) -> str:
        distance = sum(float(number)**2 for number in match[2].split(","))**0.5
        direction = [generator.gauss(0, 1) for _ in range(3)]
        scale = distance / sum(x * x for x in direction)**0.5
        return f"{match[1]} = [{', '.join(f'{x * scale:.4f}' for x in direction)}]"

    text = original.read_text()
    fresh = POINT.sub(moved, text)
    while crowded(fresh):
        fresh = POINT.sub(moved, text)
    path = folder / original.name
    path.write_text(fresh)
    return path


def crowded(text: str) -> bool:
    """Whether the camera is against a ball, or glass touches one: POV-Ray nests glass otherwise."""
    preset = tomllib.loads(text)
    balls = preset.get("sphere", [])
    camera = {"center": preset["camera"]["position"], "radius": 0.03}
    glass = [ball for ball in balls if ball.get("material") == "glass"]
    return any(math.dist(one["center"], ball["center"]) < one["radius"] + ball["radius"]
               for one in [camera, *glass] for ball in balls if ball is not one)
