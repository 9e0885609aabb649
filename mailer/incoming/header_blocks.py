"""The "From: … Sent: … To: … Subject: …" that Outlook and its kin put over a quote.

"From: Kent" over "To: Sussex" is an order, so labels never suffice: a block needs a real date with an address,
our name or a time of day; or else two addresses, or ours. A letterhead that is typed comes first in its letter, so
lower down a sender and a subject need only one address or a real date.
"""

import re
from collections.abc import Sequence

import msgspec

from mailer.incoming.attributions import ADDRESS, DATE, TIME

_LABELS = {
    "from": "from|von|de|da|van|från|fra|frá|od|lähettäjä|saatja|feladó|de la|kimden|gönderen|από|от|от кого|від|"
    "šalje|expéditeur|nadawca|dari|từ|מאת|من|จาก|差出人|送信者|发件人|寄件者|寄件人|보낸 사람|보낸사람",
    "date": "sent|date|gesendet|datum|envoyé|envoyé le|enviado|enviado el|enviada|enviada em|enviado em|fecha|data|"
    "inviato|verzonden|verstuurd|skickat|sendt|dato|lähetetty|päivämäärä|wysłano|odesláno|odoslané|elküldve|dátum|"
    "trimis|gönderildi|tarih|στάλθηκε|отправлено|дата|надіслано|נשלח|送信日時|日時|日付|发送时间|时间|日期|寄件日期|"
    "poslano|보낸 날짜|날짜",
    "to": "to|an|à|a|pour|para|aan|till|til|do|komu|vastaanottaja|címzett|către|kime|προς|кому|אל|إلى|宛先|收件人|"
    "prima|收件者|받는 사람|받는사람",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|aihe|temat|předmět|predmet|"
    "thema|tárgy|subiect|konu|θέμα|тема|נושא|الموضوع|件名|主题|主旨|제목",
    "other": "cc|bcc|kopie|copie|kopia|kopi|копия|抄送|reply-to|reply to|antwort an|répondre à|importance|"
    "attachments|organization|message-id",
}
_OF_AN_ORDER_SHEET = {"address", "e-mail", "email", "game", "name", "orders", "player", "turn"}
_KIND_OF = {label: kind for kind, labels in _LABELS.items() for label in labels.split("|")}
_FIELD = re.compile(r"[\s*\u200e\u200f]{0,20}([^\W\d][\w\u0900-\u0e7f .-]{0,24}?)[\s*]{0,3}[:：][*|\s]{0,9}(.{0,400})")
_LABEL_WITHIN = re.compile(r"\s([^\W\d]{1,20}) ?: ")
_MOST_LINES = 16
_BARE_LABEL = re.compile(r"\s{0,40}([^\W\d]{1,12})\s{0,40}(?:\|.*)?")
_LONGEST_BARE_DATE = 30


class _Field(msgspec.Struct):
    kind: str | None  # None under a label that we do not know.
    value: str
    end: int  # The line after its last.
    label: str = ""

    @property
    def has_address(self) -> bool:
        return bool(ADDRESS.search(self.value))

    @property
    def has_date(self) -> bool:
        return bool(DATE.search(self.value) or (self.kind == "date" and TIME.search(self.value)))


def is_field(line: str) -> bool:
    field = _field_in(line, 0)
    return bool(field and field.kind)


def header_block_at(lines: Sequence[str], start: int) -> int:
    """How many lines the block at `start` takes up, or 0."""
    first = _field_in(lines[start], start)
    if not first or not (first.kind or first.has_address):
        return 0
    if first.kind == "from" and len(within := _fields_run_together(first)) > 3 and _is_block(within):
        return 1
    fields = _fields_from(first, lines, stop=min(len(lines), start + _MOST_LINES))
    above = lines[max(start - _MOST_LINES, 0) : start]
    is_block = _is_block(fields) or (_heads_a_letter(fields) and any(map(str.strip, above)))
    return fields[-1].end - start if is_block else 0


def scanty_block_at(lines: Sequence[str], start: int) -> int:
    """The same for a sender and a subject with no address or date, which only the rule above them vouches for."""
    first = _field_in(lines[start], start)
    if not first or first.kind != "from":
        return 0
    fields = _fields_from(first, lines, stop=min(len(lines), start + _MOST_LINES))
    return fields[-1].end - start if any(field.kind == "subject" for field in fields) else 0


def letterhead_at(lines: Sequence[str], start: int) -> int:
    """The same for the heading of Lotus Notes: a sender over a date, and then labels that have no colons."""
    written = ((at, lines[at].strip()) for at in range(start, min(len(lines), start + 2 * _MOST_LINES)))
    below = ((at, line) for at, line in written if line and at > start)
    _, date = next(below, (0, ""))
    if len(date) > _LONGEST_BARE_DATE or not (DATE.search(date) and TIME.search(date)):
        return 0
    if not (ADDRESS.search(lines[start]) or "Turnpost" in lines[start]):
        return 0
    kinds = set()
    for at, line in below:
        label = _BARE_LABEL.fullmatch(line)
        kinds.add(kind := label and _KIND_OF.get(label[1].casefold()))
        if kind == "subject" and "to" in kinds:
            return min(len(lines), at + (1 if "|" in line else 2)) - start  # Its value is beside it, or below.
    return 0


def _fields_from(first: _Field, lines: Sequence[str], stop: int) -> list[_Field]:
    fields = [first]
    strays: list[str] = []  # Lines since the last field: a wrapped value, if another field follows them.
    for at in range(first.end, stop):
        line = lines[at].strip()
        field = _field_in(line, at)
        after_blank = "" in strays
        if field is None or (field.kind is None and after_blank):
            strays.append(line[:400])
            if len(strays) > 2 or (line and after_blank) or (not line and first.kind != "from"):
                break
        elif field.kind not in (None, "other") and any(field.kind == earlier.kind for earlier in fields):
            # A second "From:" begins another block, so the first was typed, unless it shows otherwise.
            return fields if first.has_address or first.has_date else []
        elif any(strays) and not (ADDRESS.search(f"{fields[-1].value} {strays[0]}") or fields[-1].kind == "subject"):
            break
        else:
            fields[-1].value += " ".join(["", *strays])
            fields.append(field)
            strays = []
    return fields


def _fields_run_together(first: _Field) -> list[_Field]:
    """The fields of a block that has lost its line breaks."""
    value, *others = _LABEL_WITHIN.split(first.value)
    labelled = zip(others[::2], others[1::2], strict=True)
    return [
        _Field(first.kind, value, first.end),
        *(_Field(_KIND_OF.get(label.casefold()), value, first.end) for label, value in labelled),
    ]


def _is_block(fields: list[_Field]) -> bool:
    kinds = {field.kind for field in fields} - {None, "other"}
    addresses = sum(field.has_address for field in fields)
    is_timed = any(field.has_date and TIME.search(field.value) for field in fields)
    is_order_sheet = any(field.label in _OF_AN_ORDER_SHEET for field in fields)
    sender = next((field for field in fields if field.kind == "from"), None)
    if sender is None or len(kinds) < 2:  # Labels in a language that is not listed.
        return len(fields) >= 3 and addresses > 0 and is_timed and not is_order_sheet
    is_from_us = "Turnpost" in sender.value
    if is_timed or any(field.has_date for field in fields if field.kind == "date"):
        is_usual = "date" in kinds and (sender is fields[0] or "subject" in kinds)
        return addresses > 0 or is_from_us or (is_timed and is_usual)
    return addresses > 0 if is_from_us else addresses > 1 and not is_order_sheet


def _heads_a_letter(fields: list[_Field]) -> bool:
    if not {"from", "subject"} <= {field.kind for field in fields}:
        return False
    is_real = any(field.has_address or (field.kind == "date" and field.has_date) for field in fields)
    return is_real and not any(field.label in _OF_AN_ORDER_SHEET for field in fields)


def _field_in(line: str, at: int) -> _Field | None:
    found = _FIELD.match(line)
    if not found or found[2].startswith("//") or found[1][-1].isdigit():
        return None
    label = " ".join(found[1].casefold().split())
    return _Field(_KIND_OF.get(label) or _KIND_OF.get(label.replace(" ", "")), found[2], at + 1, label)
