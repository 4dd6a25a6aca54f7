"""Usage: footprint.py RUNTIME FOLDER

Prints the flash and worst-case stack of each feature of RUNTIME/cdp.c on Cortex-M4, and fails if a limit is passed.
"""
import re
import subprocess
import sys
from pathlib import Path

COMPILER = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb", "-Os"]
LOOKUP, WHOLE = "Lookup and tiers", "The whole runtime"

# A feature is the public functions that a pattern matches, with all that they call.
FEATURES = {
    LOOKUP: "find|tier_of",
    "Names, text and schemas": r"(kind|id|alias|name|server|description|schema|effect)_of|when_to_use|file_\w+",
    "Tiers of late names": "classify",
    "Descriptors and routing": r"descriptor_of|marker_of|string_at|described|with_\w+|route|next",
    "Payloads": r"session_start|to_\w+|write_tools?",
    "Skill list, catalogue and hint": r"session_start|to_\w+|write_(skills|catalog|hint)",
    "Search": "session_start|search",
    "Argument checks": r"session_start|to_\w+|check_args",
    "Reading arguments": r"arg_\w+",
    "Call gate and meta tools": r"session_start|to_\w+|resolve|write_answer",
    "MCP server": r"session_start|to_\w+|mcp_\w+",
    WHOLE: r"\w+",
}

# The aim for the whole runtime is 20 KB, which it misses. This limit keeps it from growing.
FLASH_LIMITS = {LOOKUP: 1024, WHOLE: 25 * 1024}
STACK_LIMIT = 2048
LIBC = {"memcpy", "memcmp", "memset"}
# The compiler's own arithmetic, which only this function may need.
SOFT_FLOAT_USER = "cdp_arg_number"


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class CallGraph:
    """What gcc's -fcallgraph-info says of one source file."""

    def __init__(self, text):
        self.frames, self.callees, self.depths = {}, {}, {}
        for name, size, kind in re.findall(r'title: "([^"]+)" label: "[^"]*\\n(\d+) bytes \(([^)]+)\)', text):
            if kind != "static":
                sys.exit(f"{name} has a frame of no fixed size")
            self.frames[name] = int(size)
        for caller, callee in re.findall(r'sourcename: "([^"]+)" targetname: "([^"]+)"', text):
            self.callees.setdefault(caller, set()).add(callee)
        # A call through a pointer hides its callee. The one such call is to the user's sink.
        indirect = [caller for caller, callees in self.callees.items() if "__indirect_call" in callees]
        if len(indirect) != 1:
            sys.exit(f"these call through pointers, and only the writer may: {indirect}")

    def depth(self, name, callers=()):
        if name in callers:
            sys.exit("recursion: " + " > ".join((*callers, name)))
        # gcc folds identical functions into aliases, which have no frame of their own here.
        if name not in self.frames and name not in LIBC and not name.startswith("__"):
            sys.exit(f"the frame of {name} is unknown")
        if name not in self.depths:
            deepest = max((self.depth(callee, (*callers, name)) for callee in self.callees.get(name, ())), default=0)
            self.depths[name] = self.frames.get(name, 0) + deepest
        return self.depths[name]


def sizes(file):
    """Code with constants, .data and .bss."""
    return [int(size) for size in output("arm-none-eabi-size", file).splitlines()[1].split()[:3]]


def link(folder, functions):
    """The flash and the outside symbols of a program that uses these functions."""
    program = folder / "feature.elf"
    output(*COMPILER, "-nostdlib", "-Wl,--gc-sections,--unresolved-symbols=ignore-all,--emit-relocs",
           f"-Wl,--entry={functions[0]}", *(f"-Wl,--require-defined={name}" for name in functions),
           folder / "cdp.o", "-o", program)
    return sizes(program)[0], set(output("arm-none-eabi-nm", "--undefined-only", "-j", program).split())


def main(runtime, folder):
    folder.mkdir(parents=True, exist_ok=True)
    output(*COMPILER, "-std=c99", "-ffreestanding", "-ffunction-sections", "-fdata-sections", "-fcallgraph-info=su",
           "-c", runtime / "cdp.c", "-o", folder / "cdp.o")
    graph = CallGraph((folder / "cdp.ci").read_text())
    public = re.findall(r"^(?!typedef)\w[\w *]*\b(cdp_\w+)\(", (runtime / "cdp/cdp.h").read_text(), re.MULTILINE)

    faults = ["The runtime has .data or .bss"] if any(sizes(folder / "cdp.o")[1:]) else []
    print("| Feature | Flash, bytes | Stack, bytes |\n| --- | ---: | ---: |")
    for feature, pattern in FEATURES.items():
        functions = [name for name in public if re.fullmatch(f"cdp_({pattern})", name)]
        flash, outside = link(folder, functions)
        stack = max(map(graph.depth, functions))
        print(f"| {feature} | {flash:,} | {stack:,} |")
        outside = {name for name in outside - LIBC
                   if not (SOFT_FLOAT_USER in functions and re.fullmatch(r"__aeabi_(d\w+|\w+2d)", name))}
        checks = [(flash > FLASH_LIMITS.get(feature, flash), f"takes over {FLASH_LIMITS.get(feature)} bytes of flash"),
                  (stack > STACK_LIMIT, f"takes over {STACK_LIMIT} bytes of stack"),
                  (outside, f"needs {sorted(outside)}")]
        faults += [f"{feature} {message}" for failed, message in checks if failed]
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
