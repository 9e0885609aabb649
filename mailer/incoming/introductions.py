"""Whatever a mail program writes over a quote: an attribution, a banner, a block of headers, or several of them."""

import re
from collections.abc import Sequence

from mailer.frame import OPENING
from mailer.incoming.attributions import DATE, TIME, attribution_at
from mailer.incoming.header_blocks import header_block_at, is_field, letterhead_at, scanty_block_at
from mailer.incoming.marks import mark_of

_BANNER_WORDS = r"""(?:
      (?:begin\ |start\ of\ )?(?:original|forwarded|replied|reply)\ (?:message|e?-?mail)(?:\ follows)? | original
    | forwarded\ by\ .{1,120}? | message\ from\ .{1,60}@.{1,90}?
    | (?:anfang\ der\ )?(?:ursprüngliche|original|weitergeleitete)n?[ -]?nachricht
    | (?:début\ du\ )?(?:message|mail|e-mail|courriel)\ (?:d['’]origine|original|initial|transféré|réexpédié)
    | (?:inicio\ del\ )?mensaje\ (?:original|reenviado)
    | (?:início\ da\ )?mensagem\ (?:original|(?:re)?encaminhada)
    | (?:inizio\ )?messaggio\ (?:originale|inoltrato) | (?:begin\ )?(?:oorspronkelijk|origineel|doorgestuurd)\ bericht
    | (?:ursprungligt|vidarebefordrat)\ meddelande | originalmeddelande
    | (?:oprindelig|opprinnelig|videresendt)\ (?:meddelelse|melding) | (?:alkuperäinen|välitetty)\ viesti
    | wiadomość\ (?:oryginalna|przekazana) | oryginalna\ wiadomość | původní\ (?:zpráva|e-mail) | eredeti\ üzenet
    | (?:исходное|пересылаемое|пересланное)\ сообщение | (?:orijinal|özgün)\ (?:mesaj|ileti)
    | 原始邮件 | 原始郵件 | 转发邮件 | 邮件原件 | 元のメッセージ | 転送メッセージ | 원본\ (?:메시지|메일) )"""
_DASHES = r"[-‐–—_=]"
# "--- Original ---" may head a player's first plan, so it counts only over headers.
_KNOWN_BANNER = re.compile(rf"(?ix) {_DASHES}{{2,}} \ ? (?!original\ ?{_DASHES}) {_BANNER_WORDS} \ ? {_DASHES}{{2,}}")
_FORWARD = re.compile(rf"(?ix) (?=begin|anfang|début|inicio|início|inizio) {_BANNER_WORDS} \ ?:")
_ANY_BANNER = re.compile(rf"(?ix) {_DASHES}{{3}} .* {_DASHES}{{3}} | {_BANNER_WORDS} \ ?:")
_RULE = re.compile(rf"(?:{_DASHES}|\*){{5,}}")
_GROUPWISE = re.compile(r">>> (?!.*>>> ).* >>>")
_SUPERCITE = re.compile(r'>{5} "[^"]{1,30}" == .* writes:')
_BARE_FIELD = re.compile(r"(?:From|To|Cc) .*@|Date \d|Subject ")  # eM Client writes no colons.
_OUTLOOKS_RULE = "_" * 32
_LONGEST_BANNER = 200

# Some phones run the typed text and the introduction together on one line.
_RUN_TOGETHER = re.compile(
    rf"""(?x) (?<!{_DASHES}) (?i: {_DASHES}{{4,20}} \ ? {_BANNER_WORDS} \ ? {_DASHES}{{4,20}} )
    | On\ (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|\d)
      [\w ,./-]{{1,30}}\d:\d\d.{{1,200}}?\bwrote:"""
)


def set_apart(line: str) -> list[str]:
    """The line, cut so that an introduction within it stands alone."""
    found = None if mark_of(line) else _RUN_TOGETHER.search(line)
    if not found or (found[0].startswith("On") and not attribution_at([found[0]], 0)):
        return [line]
    pieces = [line[: found.start()], found[0], line[found.end() :]]
    return [piece for piece in pieces if piece.strip(" \t\xa0-*")]


def introduction_at(lines: Sequence[str], start: int) -> int:
    """How many lines the introduction at `start` takes up, or 0."""
    line = " ".join(lines[start][: _LONGEST_BANNER + 1].split())
    if line.startswith(">>>"):
        return 1 if _SUPERCITE.fullmatch(line) else _groupwise_at(lines, start)
    if not line or mark_of(line):
        return 0
    if taken := _heading_at(lines, start):
        return taken
    is_known = _KNOWN_BANNER.fullmatch(line) or _FORWARD.fullmatch(line)
    if is_known or _RULE.fullmatch(line) or _ANY_BANNER.fullmatch(line):
        below = next_written(lines, start + 1)
        if below < len(lines) and (taken := _heading_at(lines, below)):
            return below + taken - start
        if line == _OUTLOOKS_RULE and below < len(lines) and (taken := scanty_block_at(lines, below)):
            return below + taken - start
    return 1 + _fields_over_marks(lines, start + 1) if is_known else 0


def credits_us(introduction: Sequence[str]) -> bool:
    """Whether it is an attribution that names Turnpost. In a block of headers, we may be the recipient."""
    return not any(map(is_field, introduction)) and any("Turnpost" in line for line in introduction)


def next_written(lines: Sequence[str], start: int) -> int:
    """The first line from `start` on that is not blank, or the end."""
    return next((at for at in range(start, len(lines)) if lines[at].strip()), len(lines))


def _groupwise_at(lines: Sequence[str], start: int) -> int:
    for taken in (1, 2):
        line = " ".join(line[:_LONGEST_BANNER].strip() for line in lines[start : start + taken])
        if _GROUPWISE.fullmatch(line) and DATE.search(line) and TIME.search(line):
            return taken
    return 0


def _heading_at(lines: Sequence[str], start: int) -> int:
    if taken := header_block_at(lines, start):
        return taken + _wrapped_subject(lines, start + taken)
    if taken := attribution_at(lines, start, over_quote=True):
        below = next_written(lines, start + taken)
        if any(mark_of(line, any_style=True) or OPENING.search(line) for line in lines[below : below + 1]):
            return taken
        return attribution_at(lines, start)
    return letterhead_at(lines, start)


def _fields_over_marks(lines: Sequence[str], start: int) -> int:
    """Headers that are too few or too bare to be known as a block, if a marked quote follows them."""
    end = start
    while end < len(lines) and not mark_of(lines[end]) and (is_field(lines[end]) or _BARE_FIELD.match(lines[end])):
        end += 1
    below = next_written(lines, end)
    return end - start if below < len(lines) and mark_of(lines[below]) else 0


def _wrapped_subject(lines: Sequence[str], at: int) -> int:
    """One for the tail of a long last header, between it and the blank line that ends the block."""
    tail, after = [*lines[at : at + 2], "", ""][:2]
    is_tail = len(lines[at - 1]) > 60 and is_field(lines[at - 1]) and tail.strip() and not after.strip()
    return 1 if is_tail and not mark_of(tail) and "Turnpost" not in tail else 0
