"""Stretches of time, in seconds since 1970. A span holds its start and not its end."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int


def common(first: Iterable[Span], second: list[Span]) -> list[Span]:
    overlaps = (Span(max(a.start, b.start), min(a.end, b.end)) for a in first for b in second)
    return sorted(span for span in overlaps if span.start < span.end)


def without(spans: list[Span], taken: Iterable[Span]) -> list[Span]:
    for gap in taken:
        parts = ((Span(start, min(end, gap.start)), Span(max(start, gap.end), end)) for start, end in spans)
        spans = [part for pair in parts for part in pair if part.start < part.end]
    return spans
