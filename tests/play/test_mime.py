"""The standard library's parser reads back what we write without it."""

from email import message_from_bytes, policy

from hypothesis import example, given
from hypothesis import strategies as st

from mailer.outgoing import mime

PRINTABLE = st.characters(exclude_categories=("C", "Zl", "Zp"))
TEXTS = st.lists(st.text(PRINTABLE | st.sampled_from(" \t.=_-"), max_size=200), min_size=1).map("\n".join)


@given(TEXTS, st.none() | st.binary(min_size=1))
@example("--=_alternative--\n.\n--=_related\nFrom here\t\n" + "x" * 75 + " \n" + "é" * 2000, b"\n--=_related")
def test_any_body_comes_back_whole_in_short_lines_of_ascii(text, png):
    raw = mime.body(f"{text}\n", f"<p>{text}\n", png, "map@turnpost")

    leaves = [part for part in message_from_bytes(raw, policy=policy.default).walk() if not part.is_multipart()]

    as_sent = f"{text}\n".replace("\n", "\r\n")
    assert [leaf.get_content() for leaf in leaves] == [as_sent, f"<p>{as_sent}", *([png] if png else [])]
    assert not any(leaf.defects for leaf in leaves)
    assert raw.isascii()
    assert all(len(line) <= 78 and b"\n" not in line for line in raw.split(b"\r\n"))


def test_a_name_and_a_subject_stay_text():
    name, subject = 'Ælle, "the <Bold>"', "[albion] Report for Ælle 🐉"

    head = mime.header("To", name, "aelle@example.org") + mime.header("Subject", subject)

    message = message_from_bytes(head, policy=policy.default)
    [address] = message["To"].addresses
    assert (address.display_name, address.addr_spec, message["Subject"]) == (name, "aelle@example.org", subject)
    assert head.isascii()
