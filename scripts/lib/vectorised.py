"""Fails unless GCC vectorised every loop of the plugin that is marked `omp simd`.

    vectorised.py BUILD_FOLDER    of a build with -fdump-tree-vect-optimized
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REPORT = re.compile(r"(plugin/[\w/]+\.[ch]):(\d+):\d+: optimized: loop vectorized")


def marked_loops(source: Path) -> Iterator[range]:
    """The line numbers of each, from the mark to its closing brace."""
    lines = source.read_text().splitlines()
    for mark, line in enumerate(lines):
        if line.startswith("#pragma omp simd"):
            head = lines[mark + 1]
            closing = head[:len(head) - len(head.lstrip())] + "}"
            yield range(mark + 1, lines.index(closing, mark) + 2)


def main() -> int:
    done = {(name, int(line)) for dump in Path(sys.argv[1]).rglob("*.vect")
            for name, line in REPORT.findall(dump.read_text())}
    loops = [(source.relative_to(ROOT).as_posix(), lines)
             for source in sorted((ROOT / "plugin").rglob("*.[ch]"))
             for lines in marked_loops(source)]
    missed = [f"{name}:{lines.start}: not vectorised" for name, lines in loops
              if not any((name, line) in done for line in lines)]
    print(*missed, f"{len(loops) - len(missed)} of {len(loops)} marked loops are vectorised",
          sep="\n")
    return int(bool(missed) or not loops)


if __name__ == "__main__":
    sys.exit(main())
