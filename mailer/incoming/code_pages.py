"""Which old code page a text is in, when it has no label and is not in the Latin alphabet."""

import re

_KANA = "のにはをたがでてとしれさいうかすまんこなるもりっ。、"
# The commonest letters of the language that each is for.
_COMMONEST = {
    "cp1251": "оеаинтсрвлі",
    "koi8-r": "оеаинтсрвл",
    "cp1253": "αοιετσνηυράέίό",
    "cp1255": "יוהלמארתבש",
    "cp1256": "اليمونرتبه",
    "cp932": _KANA,
    "euc_jp": _KANA,
    "cp949": "이다는의에을를하가고지은기한로서니습요사안세",
    "gb18030": "的一是不了在人有我他这中大来上们个到你好，。",
    "cp950": "的一是不了在人有我他這中大來上們個到你好，。",
}
_FOREIGN_WORD = re.compile(rb"[\x80-\xff]{5}")  # Western text has its accents among plain letters.
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_SAMPLE = 2_000  # bytes
_TELLING_SHARE = 0.3


def code_page_of(data: bytes) -> str:
    word = _FOREIGN_WORD.search(data)
    if word is None:
        return "cp1252"
    start = data.rfind(b"\n", 0, word.start()) + 1  # Nowhere else is a character sure to begin.
    shares = {codec: _share_of_commonest(data[start : word.end() + _SAMPLE], codec) for codec in _COMMONEST}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= _TELLING_SHARE else "cp1252"


def _share_of_commonest(data: bytes, codec: str) -> float:
    runs = _NOT_ASCII.findall(data.decode(codec, "replace"))
    common = sum(letter in _COMMONEST[codec] for run in runs if len(set(run)) > 1 for letter in run)
    return common / sum(map(len, runs))
