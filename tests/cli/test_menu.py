"""cdpc menu, short of a browser: tests/menu drives the page itself."""
import base64
import hashlib
import json
import re
import shutil
import unittest

from support import PROJECT, Workspace, descriptor, tool


def element(page, opening, name):
    return re.search(f"<{opening}>(.*?)</{name}>", page, re.S).group(1)


class Menu(Workspace):
    def data(self, *args):
        self.cdpc("menu", *args)
        return json.loads(element(self.read("menu.html"), 'script id="data"[^>]*', "script"))

    def test_the_page_is_the_same_in_any_folder(self):
        pages = []
        for name in ("one", "another"):
            self.folder = shutil.copytree(PROJECT / "samples/home", self.folder.parent / name)
            self.assertEqual(self.cdpc("menu", "-o", "new/page.html").stdout,
                             f"new/page.html shows {len(self.tiers())} capabilities\n")
            pages.append(self.read("new/page.html"))
        self.assertEqual(*pages)

    def test_the_security_policy_admits_the_style_and_the_script_by_their_hashes(self):
        self.write("cdpc.yaml", "tools: {}")
        self.cdpc("menu")
        page = self.read("menu.html")
        self.assertIn("default-src 'none';", page)
        for name in ("style", "script"):
            digest = base64.b64encode(hashlib.sha256(element(page, name, name).encode()).digest()).decode()
            self.assertIn(f"{name}-src 'sha256-{digest}';", page)

    def test_text_cannot_end_the_data(self):
        text = "</script><!--<<{{script}}<"
        self.write("t.json", [tool("a", text)])
        self.assertEqual(self.data("--tools", "t.json")["capabilities"][0]["description"], text)
        self.assertNotIn("<!--", self.read("menu.html"))

    def test_the_inputs_are_handed_on_for_set(self):
        self.write("p.yaml", "profiles: {guest: {tools: {}}}")
        self.write("t.json", [tool("a")])
        self.write("d.cdp.json", descriptor("d@1.0"))
        data = self.data("--policy", "p.yaml", "--mcp", "s=t.json", "d.cdp.json", "--level", "L1", "--profile", "guest",
                         "-Werror", "-Wno-overruled")
        self.assertCountEqual([given["option"] + given["value"] for given in data["inputs"]],
                              ["--policy p.yaml", "--mcp s=t.json", "--source d.cdp.json", "--level L1",
                               "-Wno-overruled"])

    def test_the_warnings_are_those_of_check(self):
        self.write("cdpc.yaml", "inputs: {tools: [t.json]}\ntools: {resident: [missing]}")
        self.write("t.json", [tool("a", schema={"type": "object", "properties": {"b": {"$ref": "#/lost"}}})])
        report = json.loads(self.cdpc("check", "--diagnostics", "json").stderr)
        self.assertEqual(len(report["diagnostics"]), 2)
        self.assertEqual(self.data()["report"], report)

    def test_an_input_is_never_replaced(self):
        self.write("cdpc.yaml", "tools: {}")
        (self.folder / "link.html").symlink_to("cdpc.yaml")
        for name in ("cdpc.yaml", "link.html"):
            self.assertIn("is an input", self.cdpc("menu", "-o", name, status=2).stderr)
        self.assertEqual(self.read("cdpc.yaml"), "tools: {}")

    def test_a_build_with_errors_has_no_page(self):
        self.write("cdpc.yaml", "tools: {blokced: [a]}")
        self.cdpc("menu", status=1)
        self.assertFalse((self.folder / "menu.html").exists())


if __name__ == "__main__":
    unittest.main()
