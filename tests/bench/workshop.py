"""The built programs, a folder to work in, and the tools that the benchmarks are made of."""

import collections
import functools
import json
import pathlib
import random
import shutil
import subprocess

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def run(*command, **options):
    """Returns what a program printed. Its failure ends the benchmark."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed with {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def require(holds, what):
    if not holds:
        raise SystemExit(f"benchmark: expected {what}")


def fastest(rounds, *trials):
    """The cheapest run of each trial, which are taken in turns."""
    return [min(costs) for costs in zip(*([trial() for trial in trials] for _ in range(rounds)))]


def timings(output):
    """What bench_print printed, as {work: {runner: ns}}."""
    found = collections.defaultdict(dict)
    for line in output.splitlines():
        work, runner, ns = line.split("\t")
        found[work][runner] = float(ns)
    return found


def made_up_servers():
    """About as many tools as the corpus has, with words as unevenly frequent as real ones."""
    rng = random.Random(1)
    vocabulary = ["".join(rng.choice("bcdfgklmnprstv") + rng.choice("aeiou") for _ in range(rng.randint(2, 4)))
                  for _ in range(3000)]
    weights = [1 / rank for rank in range(5, len(vocabulary) + 5)]

    def words(fewest, most):
        return rng.choices(vocabulary, weights, k=rng.randint(fewest, most))

    def tool():
        properties = {word: {"type": rng.choice(["string", "string", "integer", "boolean"]),
                             "description": " ".join(words(3, 12))} for word in words(1, 6)}
        return {"name": "_".join(words(2, 3)), "description": " ".join(words(5, 50)),
                "inputSchema": {"type": "object", "properties": properties, "required": list(properties)[:1]}}

    return {f"{word}-server": [tool() for _ in range(20)] for word in vocabulary[-155:]}


def copy_of(server, tool, copy):
    """Its texts differ from the original's, since cdpc stores equal ones once."""
    return f"{server[:29]}-{copy}", {**tool, "description": f"{tool.get('description') or ''} v{copy}",
                                     "inputSchema": {**tool["inputSchema"], "title": f"v{copy}"}}


Cost = collections.namedtuple("Cost", "seconds peak output")


class Workshop:
    def __init__(self, build, data):
        self.build = build.resolve()
        self.data = data and data.resolve()
        self.cdpc = self.build / "cdpc"

    def program(self, name):
        return self.build / "tests/bench" / name

    def folder(self, name):
        """A new, empty folder."""
        path = self.build / "work" / name
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir(parents=True)
        return path

    def measure(self, folder, *command, stdin=""):
        """One run's CPU time and peak memory."""
        ended, seconds, peak = run(self.program("bench_process"), *command, cwd=folder, input=stdin).split()
        require(int(ended) == 0, f"{command} to succeed:\n{(folder / 'stderr').read_text()[:2000]}")
        return Cost(float(seconds), int(peak), (folder / "stdout").read_text())

    @functools.cached_property
    def tools(self):
        """(server, definition) for each tool of the corpus, without its repeats."""
        servers = made_up_servers() if not self.data else {
            path.stem: json.loads(path.read_bytes())["tools"]
            for path in sorted(self.data.glob("corpus/tools/*.json"))}
        require(servers, f"tool lists in {self.data}/corpus/tools")
        return list({(server, tool["name"]): (server, tool)
                     for server, tools in servers.items() for tool in tools}.values())

    def sample(self, count, seed=0):
        """Random tools. Beyond the corpus come copies of it."""
        rng = random.Random(seed)
        copies, rest = divmod(count, len(self.tools))
        chosen = [self.tools] * copies + [[self.tools[i] for i in sorted(rng.sample(range(len(self.tools)), rest))]]
        return [copy_of(*entry, copy) if copy else entry for copy, tools in enumerate(chosen) for entry in tools]
