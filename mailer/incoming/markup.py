"""HTML mail as the lines that its sender saw, with quotes marked by "> " and struck-out text by "~~"."""

import re
from collections import Counter
from itertools import groupby, pairwise

import msgspec
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mailer.frame import CLOSING, OPENING, SENDER
from mailer.incoming.limits import MAX_HTML_DEPTH, MAX_HTML_TAGS, enforce


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_UNSEEN = _tags("head noembed noframes script style svg template title xml")
_CELLS = _tags("td th")
_BLOCKS = _CELLS | _tags(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul"
)
_STRUCK = _tags("del s strike")
_NEVER_NESTED = _tags("area base br col embed hr img input link meta p source track wbr")
_REOPENED = _tags("a b big code em font i nobr s small strike strong tt u")

_TAG = re.compile(r"""(?s)<!--.*?(?:-->|\Z)|<(/?)([a-z][^\s/>]*)(?:="[^"]*"?|='[^']*'?|[^>])*+""")
_EMPTY_TITLE = re.compile(r"(?i)<title ?/>")  # To an HTML parser, all the page would be its text.
_DASHES = "-" * 8
_LABELLED_QUOTE = (
    "blockquote[type=cite], blockquote.gmail_quote, [class*=yahoo_quoted], div[name=quote], #zwchr, "
    "[id$=divRplyFwdMsg], div[style*='border-top:solid']"
)
_DEEPEST_MARK = 8


class _Look(msgspec.Struct, frozen=True):
    """What text inherits from the elements around it."""

    depth: int = 0
    struck: bool = False
    keeps_lines: bool = False


class _Page:
    """The lines so far, and the one being written."""

    def __init__(self) -> None:
        self.lines: list[tuple[int, str]] = []
        self._runs: list[tuple[str, _Look]] = []
        self._rows: list[list[int]] = []  # For each open row, the line at which each cell starts.

    def write(self, text: str, look: _Look) -> None:
        first, *others = text.split("\n") if look.keeps_lines else [text]
        self._runs.append((first, look))
        for line in others:
            self.end_line(look, even_if_blank=True)
            self._runs.append((line, look))

    def end_line(self, look: _Look, *, even_if_blank: bool = False) -> None:
        pieces = []
        for struck, runs in groupby(self._runs, key=lambda run: run[1].struck):
            piece = "".join(text for text, _ in runs)
            words = piece.strip()
            pieces.append(piece.replace(words, f"~~{words}~~") if struck and words else piece)
        written = "".join(pieces)
        line = " ".join(written.split())
        # Outlook writes an empty line as a paragraph that holds one non-breaking space.
        if line or ((even_if_blank or "\xa0" in written) and self.lines and self.lines[-1][1]):
            self.lines.append((look.depth, line))
        self._runs.clear()

    def open(self, tag: str, outside: _Look) -> None:
        self.end_line(outside)
        if tag == "tr":
            self._rows.append([])
        elif tag in _CELLS and self._rows:
            self._rows[-1].append(len(self.lines))

    def close(self, tag: str, inside: _Look) -> None:
        self.end_line(inside, even_if_blank=tag == "hr")
        if tag == "tr":
            self._join_cells(self._rows.pop(), inside)

    def _join_cells(self, starts: list[int], look: _Look) -> None:
        """A row becomes one line, unless its cells hold several: then the table only lays out the page."""
        cells = []
        for start, end in pairwise([*starts, len(self.lines)]):
            written = [(depth, line) for depth, line in self.lines[start : min(end, start + 4)] if line]
            if len(written) > 1 or any(depth != look.depth for depth, _ in written):
                return
            cells.append(written[0][1] if written else "")
        if sum(map(bool, cells)) > 1:
            self.lines[starts[0] :] = [(look.depth, " | ".join(cells).strip())]


def text_of_html(html: str) -> str:
    _check_size(html)
    page = _Page()
    body = LexborHTMLParser(_EMPTY_TITLE.sub("", html)).body
    labelled = body is not None and _labels_its_quotes(body)
    # A stack of nodes to enter and tags to close, since real mail nests deeper than Python recurses.
    pending: list[tuple[LexborNode | str, _Look]] = [(body, _Look())] if body else []
    while pending:
        node, look = pending.pop()
        if isinstance(node, str):
            page.close(node, look)
        elif node.is_text_node:
            page.write(node.text_content or "", look)
        elif node.tag == "br":
            page.end_line(look, even_if_blank=True)
        elif node.is_element_node and (inside := _look_inside(node, look, labelled=labelled)):
            if node.tag in _BLOCKS or inside.depth != look.depth:
                page.open(node.tag or "", look)
                pending.append((node.tag or "", inside))
            pending += [(child, inside) for child in reversed(list(node.iter(include_text=True)))]
    page.end_line(_Look())
    return "\n".join(("> " * min(depth, _DEEPEST_MARK) + line).rstrip() for depth, line in page.lines).strip()


def _labels_its_quotes(body: LexborNode) -> bool:
    """Whether the sender's program does. A label within a blockquote is that of an earlier writer's."""
    around = quote = body.css_first(_LABELLED_QUOTE)
    while around and (around := around.parent):
        if around.tag == "blockquote":
            return False
    return quote is not None


def _look_inside(element: LexborNode, outside: _Look, *, labelled: bool) -> _Look | None:
    """None for an element that is not shown."""
    style = "".join((element.attributes.get("style") or "").lower().split())
    if element.tag in _UNSEEN or "display:none" in style:
        return None
    return _Look(
        depth=outside.depth + _is_quote(element, style, labelled=labelled),
        struck=outside.struck or element.tag in _STRUCK or "line-through" in style,
        keeps_lines=element.tag in ("pre", "textarea")
        or "white-space:pre" in style
        or (outside.keeps_lines and "white-space:normal" not in style),
    )


def _is_quote(element: LexborNode, style: str, *, labelled: bool) -> bool:
    attributes = element.attributes
    classes = attributes.get("class") or ""
    if element.tag == "blockquote":
        # The "indent" button of Gmail and Apple Mail makes a blockquote with no border.
        is_indent = "border:none" in style and "40px" in style and "border-left" not in style
        # That of Thunderbird and Outlook makes a bare one, while their real quotes are `labelled`.
        is_bare = not classes and "border" not in style
        return attributes.get("type") == "cite" or not (is_indent or (is_bare and labelled))
    if "gmail_quote" in classes.split():
        # Around a reply this also holds what is typed between the blockquotes; a forward opens with dashes.
        first: LexborNode | None = element
        while first and not first.is_text_node:
            first = first.first_child
        return bool(first and (first.text_content or "").lstrip().startswith(_DASHES))
    if "moz-forward-container" in classes:
        # What is typed just above the dashes lands in here too. Then they alone show where the quote begins.
        texts = [text for child in element.iter(include_text=True) if (text := _own_words(child))]
        return not any(text.startswith(_DASHES) for text in texts[1:])
    if "yahoo_quoted" in classes:
        # This box shows no edge, and what is typed below the quote lands in it. Our closing line then marks the end.
        return not _holds_our_letter(element)
    return attributes.get("name") == "quoted-content" or attributes.get("data-marker") == "__QUOTED_TEXT__"


def _holds_our_letter(box: LexborNode) -> bool:
    """Whole, and under one attribution. Under two it is part of an earlier reply, whose orders are old."""
    text = box.text(separator=" ")
    opening = OPENING.search(text)
    above = text[: opening.start()] if opening else ""
    return bool(SENDER.search(above) and above.count("@") == 1 and CLOSING.search(text))


def _own_words(node: LexborNode) -> str:
    return node.text(deep=False).strip() if node.is_element_node else (node.text_content or "").strip()


def _check_size(html: str) -> None:
    """Counts before parsing, because an HTML parser takes time that grows with the square of the depth."""
    enforce(html.count("<"), MAX_HTML_TAGS, "HTML tags")
    unclosed: Counter[str] = Counter()
    depth = styles = reopened = 0
    for slash, name in _TAG.findall(html.lower()):
        if name in _BLOCKS:
            reopened += styles  # The parser copies every style that was left open into each later block.
            enforce(reopened, MAX_HTML_TAGS, "HTML tags")
        if name and name not in _NEVER_NESTED and (not slash or unclosed[name]):
            step = -1 if slash else 1
            unclosed[name] += step
            depth += step
            styles += step * (name in _REOPENED)
            enforce(depth, MAX_HTML_DEPTH, "levels of HTML")
