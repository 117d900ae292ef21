#!/usr/bin/env python3
"""Prints the table in src/render/progressive_points.h.

The mean squared error with which points measure the share of a pixel that lies to one side of a
random straight edge is, up to a constant, 2 E|p - u| - E|p - q|, for points p and q of the set and
u uniform in the pixel (Crofton's formula). This minimises it for the first 4, 8, ... 256 points.
"""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
COUNTS = [4, 8, 16, 32, 64, 128, 256]


def pull(points: Points, others: Points) -> Points:
    """The gradient, at each point, of its mean distance from the others."""
    apart = points[:, None] - others[None]
    distance = np.sqrt((apart**2).sum(axis=2, keepdims=True) + 1e-7)
    return np.asarray((apart / distance).mean(axis=1))


def pull_of_pixel(points: Points) -> Points:
    """The same for the whole pixel, in closed form."""

    def along(a: Points, b: Points) -> Points:
        return np.asarray((b * np.hypot(a, b) + a * a * np.arcsinh(b / a)) / 2)

    def side(a: Points, b: Points) -> Points:
        return np.asarray(along(a, b) + along(a, 1 - b))

    return np.asarray(side(points, points[:, ::-1]) - side(1 - points, points[:, ::-1]))


def main() -> None:
    points = np.random.default_rng(1).uniform(0.05, 0.95, (COUNTS[-1], 2))
    points[:4] = [[0.375, 0.125], [0.625, 0.875], [0.875, 0.375], [0.125, 0.625]]
    for _ in range(3000):
        step = np.zeros_like(points)
        total = np.zeros((len(points), 1))
        for count in COUNTS:
            first = points[:count]
            weight = count**0.5
            step[:count] += weight * (pull_of_pixel(first) - pull(first, first))
            total[:count] += weight
        points = np.clip(points - 0.3 * step / total, 1e-3, 1 - 1e-3)
    print(", ".join(str(int(value * 1000)) for value in points.flat))


if __name__ == "__main__":
    main()
