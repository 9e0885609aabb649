"""A bare "Two." under "> Jesters?" would lose its meaning with the quote, so it keeps the question's topic."""

import re

_QUESTION = r"""
    >\ ?(?!who|which|where|when|why|did|has|had|was|were)(?:[a-z]{1,12}\ ){0,7}?(?P<topic>[a-z]{3,20})
    (?:\ (?:with|on|to|from)\ any(?:one|body))?(?:\ to\ (?:declare|make|report))?
    (?:\ (?:this|for\ this)\ (?:turn|year|time)|\ for\ (?:turn\ )?\d{1,4})?\?\s{1,4}"""
_YES = r"(?:yes|yep|yeah|aye|sure|ok|okay|(?:oh,?\ )?go\ on(?:\ then)?)(?:,?\ please)?[,.:!]?(?:\ -)?\ "
_NAME = r"(?-i:[A-Z])[a-z]{1,20}"
_COUNT = r"(?:\d{1,3}|(?:the\ )?one|two|three|four|five|six|seven|eight|nine|ten|a\ couple)"
_SHARE = rf"{_COUNT}(?:\ (?:in|at)\ {_NAME})?"
_ANSWER = rf"""
    (?P<yes>{_YES})?(?:(?:just|make\ it)\ |to\ (?=the))?
    (?P<answer>(?:{_SHARE}(?:(?:,|\ and)\ {_SHARE}){{0,3}} | (?:the|with|in|on)\ {_NAME} | (?(yes){_NAME}|(?!)))
    (?:,?\ (?:please|yes)|,?\ (?:of|for)\ [a-z]{{3,20}})?[.!]?\r?)$"""
_EXCHANGE = re.compile(rf"^(?P<question>{_QUESTION}){_ANSWER}", re.IGNORECASE | re.MULTILINE | re.VERBOSE)


def with_answers_labelled(text: str) -> str:
    return _EXCHANGE.sub(r"\g<question>\g<topic>: \g<answer>", text)
