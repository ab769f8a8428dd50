"""Small clients of `vpfx-lint server` and `vpfx-lint preview`, for the tests and the benchmark."""

import http.client
import json
import queue
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any, cast
from urllib.parse import urlencode, urlsplit

Json = Any
Query = dict[str, str | float]
PATIENCE = 120


class Editor:
    def __init__(self, program: Sequence[str | Path], capabilities: Json = None) -> None:
        self.process = subprocess.Popen([*program, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.unread: list[Json] = []
        self.count = 0
        threading.Thread(target=self.read, daemon=True).start()
        self.offered = self.ask("initialize", capabilities=capabilities or {})["result"]["capabilities"]

    def read(self) -> None:
        stream = cast(IO[bytes], self.process.stdout)
        while header := stream.readline():
            stream.readline()
            self.inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))

    def processor_ticks(self) -> int:
        """How long the server has computed so far, in the kernel's units."""
        after_name = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return int(after_name[11]) + int(after_name[12])

    def write(self, *bodies: bytes) -> None:
        stream = cast(IO[bytes], self.process.stdin)
        stream.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        stream.flush()

    def tell(self, method: str, **parameters: Json) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters}).encode())

    def wait(self, wanted: Callable[[Json], object]) -> Json:
        """The first message that is wanted. The others are kept for later."""
        while not (found := next((message for message in self.unread if wanted(message)), None)):
            self.unread.append(self.inbox.get(timeout=PATIENCE))
        self.unread.remove(found)
        return found

    def ask(self, method: str, **parameters: Json) -> Json:
        self.count += 1
        self.write(json.dumps({"jsonrpc": "2.0", "id": self.count, "method": method, "params": parameters}).encode())
        return self.wait(lambda message: message.get("id") == self.count)

    def type(self, uri: str, text: str, opening: bool = False) -> list[Json]:
        """Gives a document this text, and waits for its findings."""
        self.unread.clear()
        version = self.count = self.count + 1
        if opening:
            self.tell("textDocument/didOpen", textDocument={"uri": uri, "version": version, "text": text})
        else:
            self.tell("textDocument/didChange", textDocument={"uri": uri, "version": version}, contentChanges=[{"text": text}])
        return list(self.wait(lambda message: message.get("params", {}).get("version") == version)["params"]["diagnostics"])

    def close(self) -> int:
        self.ask("shutdown")
        self.tell("exit")
        status = self.process.wait(PATIENCE)
        for stream in (self.process.stdin, self.process.stdout):
            cast(IO[bytes], stream).close()
        return status


class Refused(Exception):
    pass


class Page:
    def __init__(self, program: Sequence[str | Path], *arguments: str | Path) -> None:
        self.process = subprocess.Popen([*program, "preview", "--no-open", *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.address = urlsplit(cast(IO[bytes], self.process.stdout).readline().decode().strip())
        self.state: Json = {"stateNumber": 0}

    def fetch(self, path: str, headers: dict[str, str] | None = None, body: bytes | None = None) -> tuple[int, bytes]:
        connection = http.client.HTTPConnection(self.address.netloc, timeout=PATIENCE)
        connection.request("GET" if body is None else "POST", path if path.startswith("/") else self.address.path + path, body, headers or {})
        response = connection.getresponse()
        answer = response.status, response.read()
        connection.close()
        return answer

    def ask(self, what: str, query: Query, body: bytes | None = None) -> tuple[Json, memoryview]:
        """The answer's JSON, and the pixels after it."""
        answer = self.fetch(f"{what}?{urlencode(query)}", {"Content-Type": "application/octet-stream"}, body)[1]
        end = answer.index(0) if 0 in answer else len(answer)
        header = json.loads(answer[:end])
        if "refusal" in header or "outdated" in header:
            raise Refused(header.get("refusal", "outdated"))
        return header, memoryview(answer)[end + 1:]

    def until(self, wanted: Callable[[Json], object]) -> Json:
        deadline = time.monotonic() + PATIENCE
        while not (self.state["stateNumber"] and wanted(self.state)):
            if time.monotonic() > deadline:
                raise TimeoutError(self.state)
            self.state = self.ask("state", {"after": self.state["stateNumber"]})[0]
        return self.state

    def tune(self, **values: str | float) -> Json:
        self.state = self.ask("tune", {f"set.{name}": value for name, value in values.items()}, b"")[0]
        return self.state

    def draw(self, **query: str | float) -> tuple[Json, memoryview]:
        return self.ask("pictures", query)

    def close(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait(PATIENCE)
