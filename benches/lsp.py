"""The language server's delay, from sending a changed text to having read the reply."""

import json
import statistics
import subprocess
import time
from pathlib import Path

from harness import BINARY, Json

GOAL_MS = 20
DOCUMENT = {"uri": "file:///model.gw"}


class Server:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([BINARY, "lsp"], stdin=pipe, stdout=pipe)
        self.exchange({"id": 0, "method": "initialize", "params": {"capabilities": {}}})
        opened = {**DOCUMENT, "languageId": "gridwright", "version": 0, "text": ""}
        self.exchange({"method": "textDocument/didOpen", "params": {"textDocument": opened}})

    def exchange(self, message: Json) -> tuple[float, Json]:
        """The milliseconds until the reply, and the reply."""
        assert self.process.stdin and self.process.stdout
        body, start = json.dumps({"jsonrpc": "2.0", **message}).encode(), time.perf_counter()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        reply = json.loads(self.process.stdout.read(length))
        return 1e3 * (time.perf_counter() - start), reply

    def measure(self, label: str, text: str, mistakes: int, rounds: int) -> float:
        """Print the times for this text, with the cursor at its end. Give the slowest check."""
        changed = {"textDocument": {**DOCUMENT, "version": 1}, "contentChanges": [{"text": text}]}
        lines = text.split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        cursor = {"textDocument": DOCUMENT, "position": position}
        times: dict[str, list[float]] = {"diagnostics": [], "hover": [], "completion": []}
        for _ in range(rounds):
            delay, reply = self.exchange({"method": "textDocument/didChange", "params": changed})
            assert len(reply["params"]["diagnostics"]) == mistakes, reply
            times["diagnostics"].append(delay)
            for method in ("hover", "completion"):
                request = {"id": 1, "method": f"textDocument/{method}", "params": cursor}
                delay, reply = self.exchange(request)
                assert reply["result"], reply
                times[method].append(delay)
        figures = (
            f"{k} {statistics.median(v):.2f} ms (at most {max(v):.2f})" for k, v in times.items()
        )
        print(f"{label}, {len(text.encode()):,} bytes: {', '.join(figures)}")
        return max(times["diagnostics"])


def main() -> None:
    models = (Path(__file__).parent.parent / "models").glob("*.gw")
    largest = max(models, key=lambda path: path.stat().st_size)
    text, server = largest.read_text(), Server()
    slowest = max(
        server.measure(largest.name, text + "rule true", 0, 200),
        server.measure("The same, half typed", text + "rule all(true", 1, 200),
    )
    rules = "".join(f"rule x[{k:5}] + x[{k + 1:5}] > 2 or true\n" for k in range(1, 28_000))
    server.measure("28,000 rules", f"find x: 1..28000 -> 1..9\n{rules}rule true", 0, 5)
    server.process.communicate()
    if slowest > GOAL_MS:
        raise SystemExit(f"diagnostics for {largest.name} took more than {GOAL_MS} ms")


if __name__ == "__main__":
    main()
