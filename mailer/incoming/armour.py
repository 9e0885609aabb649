"""Takes the armour off text that PGP has signed in line (RFC 4880), and knows text that it has encrypted."""

import re

_SIGNED = re.compile(r"(?m)^-----BEGIN PGP SIGNED MESSAGE-----\n(?:\w+: .*\n){0,9}\n")
_SIGNATURE = re.compile(r"(?m)^-----BEGIN PGP SIGNATURE-----\n(?:(?!-).*\n){0,99}-----END PGP SIGNATURE-----$")
_ESCAPE = re.compile(r"(?m)^- ")


def is_encrypted(text: str) -> bool:
    return text.lstrip().startswith("-----BEGIN PGP MESSAGE-----")


def without_armour(text: str) -> str:
    opening = _SIGNED.search(text)
    signature = opening and _SIGNATURE.search(text, opening.end())
    if not (opening and signature):
        return text
    signed = _ESCAPE.sub("", text[opening.end() : signature.start()])
    return text[: opening.start()] + signed + text[signature.end() :]
