"""A bare "Two." under "> Jesters?" would lose its meaning with the quote, so it keeps the question's topic."""

import re

_TOPIC = r"""(?P<topic>[a-z]{3,20})(?:\ (?:with|on|to|from)\ any(?:one|body))?(?:\ to\ (?:declare|make|report))?
    (?:\ (?:for\ )?this\ (?:turn|year|time)|\ for\ (?:turn\ )?\d{1,4})?\ ?\?\s{1,4}"""
_YES = r"(?:yes|yep|yeah|aye|sure|ok|okay|(?:oh,?\ )?go\ on(?:\ then)?)(?:,?\ please)?\ ?[,.:!]{0,3}(?:\ -)?\ "
_NAME = r"(?-i:[A-Z])[a-z]{1,20}"
_COUNT = r"(?:\d{1,3}|(?:the\ )?one|two|three|four|five|six|seven|eight|nine|ten|a\ couple)"
_ORNAMENT = r"[\ .!…\U0001f300-\U0001faff]{0,6}"
_SHARE = rf"{_COUNT}\ (?:in|at)\ {_NAME}"


def _exchange(lead: str, answer: str, topic: str = _TOPIC) -> re.Pattern[str]:
    return re.compile(
        rf"""^(?P<question>>\ ?{lead}{topic})(?P<yes>{_YES})?(?:(?:just|make\ it)\ |to\ (?=the))?
        (?P<answer>(?:{answer})(?:,?\ (?:please|pls|thanks|ta|yes))?{_ORNAMENT}\r?)$""",
        re.IGNORECASE | re.MULTILINE | re.VERBOSE,
    )


_EXCHANGES = (
    _exchange(r"(?:(?!cancel|have|lose)[a-z]{1,12}\ ){0,7}?", rf"{_COUNT}|the\ {_NAME}"),
    _exchange(r"(?:[a-z]{1,12}\ ){0,7}?(?=title)", r"the\ (?!same|usual|old)[a-z]{3,20}"),
    # A form's heading has a number or a colon. A word by itself may be the wrapped tail of a sentence.
    _exchange(r"(?:\d{1,2}[.)]\ |(?=\w{3,20}:))", _COUNT, topic=r"(?P<topic>[a-z]{3,20}):?\ ?\r?\n{1,2}"),
    # A place or a name could complete many orders, so the question may hold no verb: not "Do you want to end any war?"
    _exchange(
        r"(?:any\ |how\ many\ |do\ you\ want\ any\ )?",
        rf"""{_SHARE}(?:(?:,|\ and)\ {_SHARE}){{0,3}} | (?:with|in|on)\ {_NAME}
        | (?(yes){_NAME}(?:,?\ (?:of|for)\ [a-z]{{3,20}})?|(?!))""",
    ),
)


def with_answers_labelled(text: str) -> str:
    for exchange in _EXCHANGES:
        text = exchange.sub(r"\g<question>\g<topic>: \g<answer>", text)
    return text
