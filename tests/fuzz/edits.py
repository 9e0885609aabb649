"""Bytes read as edits to a JSON document. Changed at random, the JSON itself would seldom get past its parser."""

from collections import defaultdict
from zlib import crc32

MOST_EDITS = 4
AWKWARD = (
    *(None, True, 0, -1, 1, 2**31, 2**63, -(10**30), 0.5, 1e308, [], [[]], [0, 0], ["", ""], {}, {"": None}),
    *("", " ", "\n", "\0", "\ud800", "nan", "1e999", "<&\"'", "x" * 3000, "{}", "[]", "M", "M0 0L1e308 0Z"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2025-01-01T00:00:00"),
)
_GONE = object()


class Editable:
    def __init__(self, document, shape_of=lambda path: tuple(step for step in path if isinstance(step, str))):
        """Each shape of path is as likely to be edited as any other, however often it occurs."""
        shapes = defaultdict(list)
        for path in _paths_in(document):
            shapes[shape_of(path)].append(path)
        self.document, self._shapes = document, list(shapes.values())

    def edits_in(self, script):
        """A line picks a path with its first three bytes and what to do with its fourth. The rest is the argument."""
        for line in [line for line in script.split(b"\n") if len(line) > 4][:MOST_EDITS]:
            alike = _pick(self._shapes, line[:2])
            path, argument = _pick(alike, line[:3]), line[4:]
            old, text = _at(self.document, path), argument.decode(errors="replace")
            cut = argument[0] * len(old) // 256 if isinstance(old, str | list) else 0
            choices = (
                _pick(AWKWARD, argument),
                _pick(AWKWARD, argument[::-1]),
                _at(self.document, _pick(alike, argument)),
                _at(self.document, _pick(_pick(self._shapes, argument), argument)),
                old[:cut] + text[1:] + old[cut:] if isinstance(old, str) else int.from_bytes(argument[:9], signed=True),
                old[cut:] + old if isinstance(old, list) else text,
                _GONE,
            )
            yield path, choices[line[3] % len(choices)]

    def edited(self, edits):
        document = self.document
        for path, value in edits:
            document = _with(document, path, value)
        return document


def _pick(choices, key):
    return choices[crc32(key) % len(choices)]


def _children(node):
    return node.keys() if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()


def _paths_in(node, path=()):
    for step in _children(node):
        yield (*path, step)
        yield from _paths_in(node[step], (*path, step))


def _at(node, path):
    return _at(node[path[0]], path[1:]) if path else node


def _with(node, path, value):
    """A copy. If an earlier edit has removed the path, nothing is changed."""
    step, *rest = path
    if step not in _children(node):
        return node
    copy = node.copy()
    copy[step] = _with(node[step], rest, value) if rest else value
    if copy[step] is _GONE:
        del copy[step]
    return copy
