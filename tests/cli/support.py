"""What the tests of the command line share. CMake sets the environment that names the build under test."""
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
CDPC = os.environ["CDPC"]
LIBRARY = os.environ["CDP_LIBRARY"]
CFLAGS = shlex.split(os.environ.get("CDP_CFLAGS", ""))
INCLUDE = f"-I{PROJECT}/runtime/include"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
COMPILERS = (["gcc", "-std=c99"], ["clang", "-std=c99"], ["g++", "-xc++", "-std=c++17"],
             ["clang++", "-xc++", "-std=c++17"])


def tool(name, description="Does a thing.", schema=None, **more):
    return {"name": name, "description": description, "inputSchema": schema or {"type": "object"}, **more}


def skill(name, description="A skill.", body="Steps.", extra=""):
    return f"---\nname: {name}\ndescription: {description}\n{extra}---\n{body}\n"


def descriptor(declared_id, archetype="analyzer", tags=(), hints=(), level="none", monetary="free", can=()):
    return {"capability": {
        "id": declared_id,
        "identity": {"name": "A capability", "archetype": archetype},
        "boundaries": {"can": list(can), "cannot": [], "requires": []},
        "cognitive_style": {"reasoning_type": "deductive", "uncertainty_expression": "explicit",
                            "failure_mode": "fail_loud", "archetype": archetype},
        "output": {"semantic_tags": list(tags),
                   "downstream_hints": [{"if_tag": tag, "suggest_to": target} for tag, target in hints]},
        "runtime": {"side_effects": {"level": level, "scope": []},
                    "cost": {"compute": "low", "latency": "1s", "monetary": monetary}},
    }}


class Workspace(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name, "work")
        self.folder.mkdir()

    def write(self, name, content):
        """Writes bytes or text as they are, and anything else as JSON."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content, ensure_ascii=False, indent=1)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def run_program(self, *command, status=0, stdin="", **options):
        result = subprocess.run([str(word) for word in command], cwd=self.folder, input=stdin, timeout=120,
                                capture_output=True, encoding="utf-8", check=False, **options)
        self.assertEqual(result.returncode, status, result.stderr[:2000])
        return result

    def cdpc(self, *args, **options):
        return self.run_program(CDPC, *args, **options)

    def tiers(self, *args):
        listed = json.loads(self.cdpc("list", "--json", *args).stdout)["capabilities"]
        return {entry["id"]: entry["tier"] for entry in listed}

    def answer(self, *args, **params):
        """The text with which `cdpc preview` answers a tools/call."""
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        reply = json.loads(self.cdpc("preview", *args, stdin=json.dumps(request)).stdout)
        return reply["result"]["content"][0]["text"]

    def build_host(self, *sources):
        """Links C files with out/caps.c and libcdp, and returns the program."""
        self.run_program("cc", "-std=c99", *STRICT, *CFLAGS, INCLUDE, "-Iout", "-o", "host", *sources,
                         "out/caps.c", LIBRARY)
        return self.folder / "host"
