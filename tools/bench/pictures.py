"""Reading and comparing the benchmarks' pictures."""

import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.float64]


def read_bmp(path: Path) -> Codes:
    """The 8-bit codes of a 24-bit BMP, a row for each pixel."""
    data = path.read_bytes()
    start, _, width, height = struct.unpack_from("<IIii", data, 10)
    rows = np.frombuffer(data, np.uint8, offset=start).reshape(height, -1)
    return rows[:, :3 * width].reshape(-1, 3).astype(np.float64)


def psnr(a: Codes, b: Codes) -> float:
    return float(10 * np.log10(255**2 / np.mean((a - b)**2)))


def share_apart(a: Codes, b: Codes, tolerance: float) -> float:
    return float(np.mean(np.abs(a - b).max(axis=1) > tolerance))


def mean_light(codes: Codes) -> float:
    value = codes / 255
    return float(np.mean(np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055)**2.4)))
