"""The benchmark's rows for the commands that stay: the language server and the preview."""

import random
import shutil
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from drivers.clients import Editor, Json, Page
from benchmark.measure import milliseconds, resident, row, sizes
from drivers.compilers import LINT, PACKS, TEXT_ONLY


def timed(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - start)


def front_end(shaders: list[Path]) -> None:
    """A hover in a file that is not open reads the pack's GLSL, and compiles none of it."""
    def read(shader: Path) -> tuple[float, float]:
        editor = Editor([LINT])
        took = timed(lambda: editor.ask("textDocument/hover", textDocument={"uri": shader.absolute().as_uri()}, position={"line": 1, "character": 20}))
        peak = sizes(editor.process.pid, "VmHWM:")[str(editor.process.pid)] / 1024
        editor.close()
        return took, peak

    runs = [[read(shader) for shader in shaders] for _ in range(9)]
    for at, (what, unit) in enumerate((("time", "ms"), ("memory", "MB"))):
        small, large = (statistics.median(run[which][at] for run in runs) for which in (0, 1))
        row(f"10 times the text, in our own front end (2,000 to 20,000 functions): {what}", large / small, 12, f"{large:.0f} {unit}, {small:.0f} {unit}")


def in_the_editor() -> None:
    pack = Path(shutil.copytree(PACKS / "cinematic", "edited")).absolute()
    colds: list[float] = []
    editor = Editor([LINT])
    texts = {shader.as_uri(): shader.read_text() for shader in sorted(pack.rglob("*.fsh"))}
    for uri, text in texts.items():
        editor.type(uri, text, opening=True)
    times: dict[str, list[float]] = {"a keystroke's findings": [], "hover": [], "completion": []}
    memory = []
    for edit in range(1, 5001):
        uri, text = list(texts.items())[edit % len(texts)]
        times["a keystroke's findings"].append(timed(lambda: editor.type(uri, f"{text}float typed = vpfx_Time + {edit}.0;\n")))
        method = ("hover", "completion")[edit // len(texts) % 2]
        if edit <= 500:
            position = {"line": text.count("\n"), "character": 17}
            times[method].append(timed(lambda: editor.ask("textDocument/" + method, textDocument={"uri": uri}, position=position)["result"].copy()))
        if edit % 250 == 1:  # in turns with the edits, so that a slow spell of the machine falls on both
            colds += milliseconds([*TEXT_ONLY, pack], runs=5)
        if edit in (500, 5000):
            memory.append(resident(editor.process.pid))
    editor.close()
    cold = statistics.median(colds)
    for (what, samples), target in zip(times.items(), (0.15, 0.1, 0.1)):
        median = statistics.median(samples)
        row(f"server: {what} in `cinematic`, over a cold run", median / cold, target, f"{median:.0f} ms, {cold:.0f} ms")
    row("server: memory after 5,000 edits, over 500", memory[1] / memory[0], 1.2, f"{memory[1]:.0f} MB, {memory[0]:.0f} MB")


def is_at_rest(state: Json) -> bool:
    """The estimate is the last thing that the preview works out for a save."""
    return bool(state["estimate"]) and not state["reading"]


class Previewed:
    """A copy of `film_grade` with one setting, in the preview."""

    def __init__(self) -> None:
        self.pack = Path(shutil.copytree(PACKS / "film_grade", "shown"))
        self.shader = next(self.pack.rglob("*.fsh"))
        self.text = self.shader.read_text().replace("LUT_STRENGTH = 0.9;", "LUT_STRENGTH = 0.9; // [0.0 1.0]")
        self.shader.write_text(self.text)
        self.page = Page([LINT], self.pack, "--device", "lavapipe")
        self.page.until(is_at_rest)

    def draw(self, width: int = 1280, height: int = 720, moment: int = 120, **more: int) -> Json:
        return self.page.draw(width=width, height=height, worldTime=120, time=moment, **more)[0]

    def save(self, width: int = 1280, height: int = 720) -> None:
        """Of a shader that the driver has never seen."""
        number = self.page.state["drawn"]["number"]
        Path("saved").write_text(self.text.replace("void main() {", f"void main() {{ if (gl_FragCoord.x == -{random.uniform(1, 1e4)}) discard;"))
        Path("saved").replace(self.shader)
        self.page.until(lambda state: state["drawn"]["number"] > number)
        self.draw(width, height)

    def move_slider(self) -> None:
        """To a new value, with the requests that the page makes during a drag."""
        self.page.tune(LUT_STRENGTH=random.uniform(0.1, 0.9))
        self.draw(draft=1)


def in_the_page() -> None:
    shown = Previewed()
    shown.draw()
    lints: list[float] = []
    colds: list[float] = []
    saves: list[float] = []
    moves: list[float] = []
    frames: list[float] = []
    passes: list[float] = []
    for _ in range(11):  # in turns, so that a slow spell of the machine falls on all
        lint, cold = milliseconds([*TEXT_ONLY, shown.pack], [LINT, "render", shown.pack, "--device", "lavapipe"], runs=5)
        lints.append(lint)
        colds.append(cold)
        saves.append(timed(shown.save))
        shown.page.until(is_at_rest)
        moves += [timed(shown.move_slider) for _ in range(5)]
        shown.page.until(is_at_rest)
        frames += [timed(lambda: passes.append(shown.draw(moment=moment)["passes"][0]["ms"])) for moment in range(10)]
    for what, times, others, target in [
            ("`render` of `film_grade` at 1280x720, over linting", colds, lints, 10),
            ("preview: from a save to the picture, over a cold `render`", saves, colds, 0.3),
            ("preview: from a slider's move to the picture, over a cold `render`", moves, colds, 0.2),
            ("preview: a playing frame as received, over its passes", frames, passes, 2)]:
        took, other = statistics.median(times), statistics.median(others)
        row(what, took / other, target, f"{took:.0f} ms, {other:.0f} ms")
    memory = []
    for number in range(1, 201):
        shown.save(480, 270)
        for moment in range(49):
            shown.draw(480, 270, moment)
        if number in (20, 200):
            shown.page.until(is_at_rest)
            memory.append(resident(shown.page.process.pid))
    shown.page.close()
    row("preview: memory after 10,000 frames and 200 saves, over a tenth", memory[1] / memory[0], 1.2, f"{memory[1]:.0f} MB, {memory[0]:.0f} MB")
