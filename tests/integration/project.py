"""A user's project, outside the checkout, beside an installation unpacked from the tarball."""
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGES = Path(os.environ["CDPC_PACKAGES"])
TOOLCHAIN = CHECKOUT / "samples/firmware/cortex-m3.cmake"
REQUESTS = (CHECKOUT / "samples/device/requests.jsonl").read_text()
JOBS = str(os.cpu_count())

# Prints each capability that is not blocked, with its description.
MAIN = r"""#include <stdio.h>
#include "caps.h"
int main(void)
{
    for (cdp_id id = 0; id < CAPS_COUNT; id++)
        if (cdp_tier_of(&caps, id) != CDP_BLOCKED)
            printf("%s=%s\n", cdp_id_of(&caps, id).ptr, cdp_description_of(&caps, id).ptr);
    return 0;
}
"""
CMAKE_START = "cmake_minimum_required(VERSION 3.10)\nproject(user LANGUAGES C)\n"


def tools(**descriptions):
    return json.dumps([{"name": name, "description": text, "inputSchema": {"type": "object"}}
                       for name, text in descriptions.items()])


class Project(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.root)
        self.folder = self.root / "my project"
        self.folder.mkdir()
        shutil.unpack_archive(*PACKAGES.glob("*.tar.gz"), self.root / "unpacked")
        self.prefix = next((self.root / "unpacked").iterdir()).rename(self.root / "prefix")
        # The Make that runs these tests must not steer the ones that they run.
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("MAKE", "MFLAGS"))}
        self.environment["PKG_CONFIG_PATH"] = str(next(self.prefix.rglob("pkgconfig")))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_new = not path.exists()
        path.write_text(text)
        # Ninja 1.11 runs a step once more if an input that it has just learnt of is newer than all that it knew.
        if is_new:
            os.utime(path.parent)

    def run_program(self, *command, succeeds=True, stdin=""):
        result = subprocess.run([str(word) for word in command], cwd=self.folder, env=self.environment, input=stdin,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600, check=False)
        self.assertEqual(result.returncode == 0, succeeds, result.stdout[-4000:])
        return result.stdout

    def configure(self, *options, source=".", generator="Ninja", **expectations):
        return self.run_program("cmake", "-S", source, "-B", "build", "-G", generator, *options, **expectations)

    def cmake_build(self, **expectations):
        return self.run_program("cmake", "--build", "build", "--parallel", JOBS, **expectations)

    def copy_samples(self):
        shutil.copytree(CHECKOUT / "samples", self.folder, dirs_exist_ok=True)

    def assert_serves(self, replies):
        """The thermostat's replies to REQUESTS."""
        results = [json.loads(line) for line in replies.splitlines()]
        self.assertEqual([reply["id"] for reply in results], [1, 2, 3, 4])
        self.assertIn("store.", results[0]["result"]["content"][0]["text"])
        self.assertEqual(results[1]["result"]["content"][0]["text"], "Saved.")
        self.assertTrue(results[2]["result"]["isError"])
        self.assertIn("blocked", json.dumps(results[3]))

    def assert_built_for_arm(self, pattern):
        self.assertRegex(self.run_program("readelf", "-h", *(self.folder / "build").rglob(pattern)), r"Machine: +ARM")


def next_tick():
    """File systems stamp files with a clock that moves every few milliseconds."""
    time.sleep(0.03)
