"""How the benchmark times a command, weighs it, and prints a row."""

import json
import shlex
import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path]


def milliseconds(*commands: Command, runs: int = 20, before_each: str = "true") -> list[float]:
    """Medians. The commands take turns, so that a slow spell of the machine falls on all of them."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(5):
        subprocess.run(["hyperfine", "-N", "--warmup=1", f"--runs={runs // 5}", "--export-json=times.json", "--prepare", before_each,
                        *(shlex.join(map(str, command)) for command in commands)], check=True, capture_output=True)
        for samples, result in zip(times, json.loads(Path("times.json").read_text())["results"]):
            samples += result["times"]
    return [1000 * statistics.median(samples) for samples in times]


def sizes(pid: int, field: str) -> dict[str, int]:
    """In kB, for a process and each of its workers."""
    pids = [str(pid), *(child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split())]
    return {one: int(Path(f"/proc/{one}/status").read_text().split(field)[1].split()[0]) for one in pids}


def resident(pid: int) -> float:
    return sum(sizes(pid, "VmRSS:").values()) / 1024


def megabytes(command: Command) -> float:
    """The peak resident sizes of the program and its workers, added up. Shared libraries count in each."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    peaks: dict[str, int] = {}
    while process.poll() is None:
        try:
            peaks |= sizes(process.pid, "VmHWM:")
        except (OSError, IndexError):
            pass  # a process ended while it was being read
    return sum(peaks.values()) / 1024


def row(work: str, figure: float, target: float, detail: str) -> None:
    print(f"| {work} | {figure:.2f} | {target:g} | {'yes' if figure <= target else 'NO'} | {detail} |", flush=True)
