"""Letters that read like a machine's, with no header to prove it. A player could have written any of these."""

import re
from email.message import Message

from mailer.incoming.automatic import NO_REPLY, Kind, tells_of_failure
from mailer.incoming.headers import phrase_of, sender_of

_OPENING_WORDS = 500  # characters

_AWAY = r"""(?: out\ of\ (?:the\ )?office | ooo | vacation | holiday | on\ (?:\w+\ )?leave | away | abwesen\w+
    | nicht\ im\ büro | absen(?:te?|ce) | fuera\ de\ la\ oficina | fuori\ ufficio | afwezig | 不在通知 )"""
_AUTOMATIC = r"(?: auto | otomat | авто | αυτόματ | אוטומט | تلقائي | tự\ động )"
_SUBJECT = re.compile(
    rf"""(?ix) ^ \W{{0,3}} (?: out\ of\ (?:the\ )?office \s? (?: [:\])] | re: | $ ) | (?-i:AUTO): )
    | ^ away\ from\ my\ mail $ | \ is\ out\ of\ the\ office \.? $
    | [(\[] (?: out\ of\ (?:the\ )?office | auto[- ]?reply ) [)\]] $
    # In place of "Re:", before a subject of ours.
    | ^ (?![^:]{{0,50}}orders) (?:[^:]{{0,20}}\ )? (?: {_AWAY} | {_AUTOMATIC} ) [^:]{{0,25}} :\ \["""
)
_SAYS_AWAY = re.compile(rf"(?ix) \b {_AWAY} \b")
_OWNS_UP = re.compile(
    r"""(?imx) (?:^|[.!*]\ ) [^\w>\n]{0,9} (?: this\ is\ an\ auto(?:matic|mated|matically\ generated)?[- ]?
    (?:reply|response|message|e-?mail) | dies\ ist\ eine\ automatische? | ceci\ est\ une?\ \w+\ automatique )"""
)
# A receipt for reading or delivery that has lost its report.
_RECEIPT = re.compile(
    r"""(?ix) \s* (?:your\ message | ihre\ nachricht | votre\ message | el\ mensaje | il\ messaggio | uw\ bericht)
    (?: \s{1,9} \w{1,4}\ ?: | \ (?:was|has\ been)\ (?:read\ on|deleted\ without|delivered\ to) )
    | \s* delivery\ to\ these\ recipients"""
)
_SERVERS_WORDS = re.compile(r"(?im)\b[45]\d\d[ -]#?[45]\.\d{1,3}\.\d{1,3}\b|^(?:final-recipient|diagnostic-code):")
_PASSED_ON = re.compile(r"(?i)(?:re|aw|sv|fwd?|wg|tr) ?:")


def suspected_kind(head: Message, body: str) -> Kind | None:
    subject, opening = phrase_of(head.get("Subject", "")), body[:_OPENING_WORDS]
    is_fresh = not _PASSED_ON.match(subject)
    if tells_of_failure(subject, body) or (is_fresh and _SERVERS_WORDS.search(opening)):
        return "bounce"
    is_sent_by_rule = head.get("Precedence", "").lower() == "junk" or "X-MS-Exchange-Inbox-Rules-Loop" in head
    signs = (
        _SUBJECT.search(subject),
        NO_REPLY.match(sender_of(head)),
        _OWNS_UP.search(opening),
        is_sent_by_rule and _SAYS_AWAY.search(opening),
        is_fresh and _RECEIPT.match(opening),
    )
    return "auto-reply" if any(signs) else None
