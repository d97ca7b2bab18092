"""Reads labelled notes and chords: rows of a start, an end and a value."""
from pathlib import Path
from typing import Callable, NamedTuple, Optional

import mir_eval

from .labels import BadInput, column, decode, number, split

START_NAMES = ("onset", "start")
END_NAMES = ("offset", "end")


class Span(NamedTuple):
    start: float
    end: float
    value: str


class Kind(NamedTuple):
    name: str
    value_names: tuple[str, ...]
    description: str
    clean: Callable[[str], Optional[str]]  # None for a cell that is no such value


def clean_note(cell: str) -> Optional[str]:
    value = number(cell)
    return str(value) if value is not None and 0 <= value < 128 else None


def clean_chord(cell: str) -> Optional[str]:
    try:
        mir_eval.chord.encode(cell)
    except mir_eval.chord.InvalidChordException:
        return None
    return cell


NOTES = Kind("notes", ("midi", "note", "pitch"), "a MIDI number", clean_note)
CHORDS = Kind("chords", ("chord", "label"), "a chord such as C#:min", clean_chord)


def layout(rows: list[list[str]], kind: Kind) -> tuple[int, list[int], int]:
    """How many lines lie above the spans, their three columns, and how many columns there are."""
    for index, cells in enumerate(rows):
        found = [column(cells, names) for names in (START_NAMES, END_NAMES, kind.value_names)]
        if None not in found:
            return index + 1, [place for place in found if place is not None], len(cells)
    return 0, [0, 1, 2], 3


def read_spans(raw: bytes, kind: Kind, source: Path) -> list[Span]:
    """Rows may come in any order. The header may be missing, or have a title above it."""
    lines = decode(raw).splitlines()
    rows = [split(line) for line in lines]
    skipped, columns, width = layout(rows, kind)
    spans = []
    for index, cells in enumerate(rows[skipped:], skipped):
        if not any(cells) or lines[index].startswith("# "):
            continue
        first, last, cell = ((cells + [""] * width)[place] for place in columns)
        start, end, value = number(first), number(last), kind.clean(cell)
        if start is None or end is None or value is None or not 0 <= start < end or any(
                cells[width:]):
            raise BadInput(f"{source}:{index + 1}: {lines[index].strip()!r} is not a start and a "
                           f"later end in seconds, and {kind.description}. Other columns need a "
                           f"header that names start, end and {kind.value_names[0]}")
        spans.append(Span(start, end, value))
    if not spans and not skipped:
        raise BadInput(f"{source}: it is empty. For no {kind.name}, keep the header")
    return sorted(spans)
