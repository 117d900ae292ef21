#!/usr/bin/env python3
"""Runs clang-tidy on C++ sources, several times faster than one file at a time.

Most of clang-tidy's time goes on the libraries' headers, so the files of a folder that share their
compiler flags are read as one. Where the compiler objects to that, as when two files use one
private name, the files that it blames are checked apart.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

FLAGS = [
    "-DHWY_COMPILE_ONLY_STATIC",  # the kernels are the same text for every SIMD target
    "-Wno-shadow",  # in a batch, one file's names would shadow another's; the build checks this
]


def batches_of(build: Path, sources: list[Path]) -> list[list[Path]]:
    commands = json.loads((build / "compile_commands.json").read_text())
    command_of = {Path(entry["file"]).resolve(): entry["command"] for entry in commands}
    batches: dict[Any, list[Path]] = defaultdict(list)
    for source in sources:
        if source not in command_of:
            sys.exit(f"{source} is not part of the build")
        words = shlex.split(command_of[source])
        flags = tuple(words[:words.index("-o")])
        # A file that Highway compiles for each target includes itself, and so must stand alone.
        alone = "HWY_TARGET_INCLUDE" in source.read_text()
        batches[source if alone else (source.parent, flags)].append(source)
    return sorted(batches.values(), key=len, reverse=True)


def findings(build: Path, batch: list[Path]) -> str:
    """What clang-tidy has against these files; empty if they pass."""
    flags = FLAGS + [f"-include{source}" for source in batch[1:]]
    result = subprocess.run(
        ["clang-tidy", "--quiet", "-p", str(build), str(batch[0])]
        + [f"--extra-arg={flag}" for flag in flags],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode == 0:
        return ""
    errors = re.findall(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-", result.stdout, re.M)
    if len(batch) == 1 or not errors:
        return f"{result.stdout}clang-tidy failed in {batch[0].parent}\n"
    blamed = [source for source in batch if str(source) in errors] or batch
    rest = [source for source in batch if source not in blamed]
    parts = [[source] for source in blamed] + [rest]
    return "".join(findings(build, part) for part in parts if part)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a configured build folder")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    batches = batches_of(arguments.build, [source.resolve() for source in arguments.sources])
    failed = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for text in pool.map(lambda batch: findings(arguments.build, batch), batches):
            print(text, end="", flush=True)
            failed += bool(text)
    print(f"{len(arguments.sources)} files in {len(batches)} batches, of which {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
