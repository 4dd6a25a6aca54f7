"""The files that emit writes: the runtime beside them, their options, their renewal and their removal."""
import os
import re
import unittest

from support import CFLAGS, COMPILERS, INCLUDE, LIBRARY, STRICT, Workspace, skill, tool

CATALOGUE = "capability-catalog.yaml"
MAIN = """#include "caps.h"
int main(void) { return cdp_find(&caps, "read", 4) != CAPS_ID_READ; }
"""


class Outputs(Workspace):
    def setUp(self):
        super().setUp()
        self.write("tools.json", [tool("read", "Reads a file.")])
        self.write("main.c", MAIN)

    def emit(self, *args, **options):
        return self.cdpc("--emit", "-o", "out", "--tools", "tools.json", *args, **options)

    def listing(self):
        return {str(path.relative_to(self.folder / "out")) for path in (self.folder / "out").rglob("*")}

    def test_the_runtime_needs_only_a_compiler(self):
        self.emit("--with-runtime")
        self.write("out/main.c", MAIN)
        for compiler in COMPILERS:
            with self.subTest(compiler=compiler):
                self.run_program(*compiler, *STRICT, "-Wconversion", "-Wshadow", "-o", "host",
                                 "out/caps.c", "out/cdp.c", "out/main.c")
                self.run_program("./host")

    def test_only_the_source_and_what_changed_are_renewed(self):
        self.emit("--with-runtime")
        files = [path for path in (self.folder / "out").rglob("*") if path.is_file()]
        for path in files:
            os.utime(path, (1, 1))
        self.write("tools.json", [tool("read", "Reads another file.")])
        self.emit("--with-runtime")
        self.assertEqual([path.name for path in files if path.stat().st_mtime != 1], ["caps.c"])

    def test_what_is_no_longer_made_is_removed(self):
        self.write("policy.yaml", "catalogFile: old.yaml\nprofiles: {guest: {tools: {default: blocked}}}\n")
        self.write("out/mine.c", "int mine;\n")
        self.emit("--with-runtime", "--policy", "policy.yaml")
        self.assertLess({"old.yaml", "old.guest.yaml", "cdp.c", "cdp/cdp.h"}, self.listing())
        self.emit()
        self.assertEqual(self.listing(), {"mine.c", "caps.c", "caps.h", "caps.d", CATALOGUE})

    def test_a_file_stays_while_another_table_has_it(self):
        self.write("none.yaml", "catalogFile: ''\n")
        self.emit("--with-runtime")
        self.assertEqual(self.emit("--with-runtime", "--name", "more").stderr, "")
        self.emit("--policy", "none.yaml")
        self.assertLess({"cdp.c", "cdp/cdp.h", CATALOGUE}, self.listing())
        self.emit("--policy", "none.yaml", "--name", "more")
        self.assertEqual(self.listing(), {f"{name}.{kind}" for name in ("caps", "more") for kind in "cdh"})

    def test_two_tables_link_and_a_shared_catalogue_warns(self):
        self.write("policy.yaml", "tools: {default: on-demand}\n")
        self.emit()
        self.assertIn("[shared-output]", self.emit("--name", "more", "--policy", "policy.yaml").stderr)
        self.write("main.c", '#include "caps.h"\n#include "more.h"\nint main(void) { return '
                   "cdp_tier_of(&caps, CAPS_ID_READ) != CDP_RESIDENT || "
                   "cdp_tier_of(&more, MORE_ID_READ) != CDP_ON_DEMAND; }\n")
        self.run_program(self.build_host("main.c", "out/more.c"))

    def test_an_odd_file_in_the_way_is_an_error(self):
        (self.folder / "out").mkdir()
        for name in ("caps.c", "caps.h", "caps.d", CATALOGUE, "cdp.c", "cdp"):
            with self.subTest(name):
                os.mkfifo(self.folder / "out" / name)
                if name != "cdp":
                    (self.folder / "out/cdp").mkdir()
                self.assertIn(f"cannot write 'out/{name}", self.emit("--with-runtime", status=2).stderr)
                if name != "cdp":
                    (self.folder / "out/cdp").rmdir()
                self.assertEqual(self.listing(), {name})
                (self.folder / "out" / name).unlink()

    def test_make_follows_awkward_paths(self):
        self.write("Makefile", "-include it's/caps.d\nit's/caps.c: ; @echo remade\n")
        for name, when_unchanged in (("a b#$.json", False), ("a:b.json", True), ("a;b=c.json", True)):
            with self.subTest(name):
                path = self.write(name, [tool("read")])
                self.cdpc("--emit", "-o", "it's", "--tools", name)
                self.assertEqual("remade" in self.run_program("make", "it's/caps.c").stdout, when_unchanged)
                path.unlink()
                self.assertIn("remade", self.run_program("make", "it's/caps.c").stdout)

    def test_a_section_holds_all_of_the_data(self):
        self.emit("--section", ".flash.caps")
        self.run_program("cc", *STRICT, INCLUDE, "-fno-pic", "-c", "out/caps.c")
        sections = set(re.findall(r" O (\S+)", self.run_program("objdump", "-t", "caps.o").stdout))
        self.assertEqual(sections, {".flash.caps"})
        self.run_program(self.build_host("main.c"))

    def test_each_part_can_be_left_out(self):
        schema = {"type": "object", "properties": {"path": {"type": "string", "title": "Wherever"}}}
        self.write("tools.json", [tool("read", "Reads a file.", schema)])
        self.write("skills/a/SKILL.md", skill("a"))
        marks = {"search": "cdp_caps_index", "text": "Reads a file.", "schemas": "Wherever",
                 "checks": "cdp_caps_programs"}
        for parts in (*marks, ",".join(marks)):
            with self.subTest(parts):
                self.emit("--skills", "skills", "--without", parts)
                source = self.read("out/caps.c")
                self.assertEqual(",".join(part for part, mark in marks.items() if mark not in source), parts)
                self.run_program(self.build_host("main.c"))

    def test_relocations_do_not_grow_with_the_catalogue(self):
        def relocations(count):
            schema = {"type": "object", "required": ["a"]}
            self.write("tools.json", [tool(f"tool_{i}", f"Does {i}.", schema) for i in range(count)])
            self.emit()
            self.run_program("cc", INCLUDE, "-fPIC", "-c", "out/caps.c")
            return self.run_program("objdump", "-r", "caps.o").stdout.count(" R_")

        self.assertEqual(relocations(1), relocations(2000))
        self.assertGreater(relocations(1), 0)

    def test_another_version_says_to_regenerate(self):
        self.emit("--with-runtime")
        header, source = self.read("out/cdp/cdp.h"), self.read("out/caps.c")
        self.write("out/cdp/cdp.h", re.sub(r"(#define CDP_TABLE_VERSION) \d+", r"\1 0", header))
        self.assertIn("regenerate", self.run_program("cc", "-c", "out/caps.c", status=1).stderr)
        # Compiled with the header of its own version, and linked with this one's library.
        for name, text in (("out/cdp/cdp.h", header), ("out/caps.c", source)):
            self.write(name, re.sub(r"cdp_table_version_\d+", "cdp_table_version_0", text))
        linked = self.run_program("cc", *CFLAGS, "-Iout", "main.c", "out/caps.c", LIBRARY, status=1)
        self.assertIn("regenerate", linked.stderr)


if __name__ == "__main__":
    unittest.main()
