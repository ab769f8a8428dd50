"""The benchmark's rows for the commands that stay: the language server and the preview."""

import shutil
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from clients import Editor, Page
from measure import milliseconds, resident, row, sizes
from peer import LINT, PACKS, TEXT_ONLY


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


def in_the_page() -> None:
    pack = Path(shutil.copytree(PACKS / "film_grade", "shown"))
    lint, cold = milliseconds([*TEXT_ONLY, pack], [LINT, "render", pack, "--device", "lavapipe"], runs=10)
    row("`render` of `film_grade` at 1280x720, over linting", cold / lint, 10, f"{cold:.0f} ms, {lint:.0f} ms")
    page = Page([LINT], pack, "--device", "lavapipe")
    page.until(lambda state: not state["checking"])
    shader = next(pack.rglob("*.fsh"))
    text = shader.read_text()

    def save(number: int, width: int, height: int) -> None:
        """Each is a shader that the driver has never seen."""
        generation = page.state["generation"]
        Path("saved").write_text(text.replace("void main() {", f"void main() {{ if (gl_FragCoord.x == -{time.time() % 1e4:.3f} - {number}.0) discard;"))
        Path("saved").replace(shader)
        page.until(lambda state: state["generation"] > generation)
        page.draw(width=width, height=height, worldTime=120)

    page.draw(width=1280, height=720, worldTime=120)
    saves = []
    for number in range(11):
        saves.append(timed(lambda: save(number, 1280, 720)))
        page.until(lambda state: not state["checking"])
    row("preview: from a save to the picture, over a cold `render`", statistics.median(saves) / cold, 0.3, f"{statistics.median(saves):.0f} ms, {cold:.0f} ms")
    passes: list[float] = []
    frames = [timed(lambda: passes.append(page.draw(width=1280, height=720, worldTime=120, time=n)[0]["passes"][0]["ms"])) for n in range(60)]
    frame, own = statistics.median(frames), statistics.median(passes)
    row("preview: a playing frame as received, over its passes", frame / own, 2, f"{frame:.0f} ms, {own:.0f} ms")
    memory = []
    for number in range(1, 201):
        save(number, 480, 270)
        for moment in range(49):
            page.draw(width=480, height=270, worldTime=120, time=moment)
        if number in (20, 200):
            page.until(lambda state: not state["checking"])
            memory.append(resident(page.process.pid))
    page.close()
    row("preview: memory after 10,000 frames and 200 saves, over a tenth", memory[1] / memory[0], 1.2, f"{memory[1]:.0f} MB, {memory[0]:.0f} MB")
