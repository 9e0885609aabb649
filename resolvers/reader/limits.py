"""How much one message may hold. Each limit is far above real use."""

MAX_TYPED_LENGTH = 50_000  # characters
MOST_ORDERS = 300  # standing at once; a message may also raise no more problems than this
LONGEST_REVIEWED = 3_000  # characters: a longer message gets no second opinion, which has learnt from none like it
MOST_REVIEWED = 30  # standing orders: a reply is read again beside each, so beyond this it gets none either
LARGEST_NUMBER = 999_999
LONGEST_EXCERPT = 300  # characters of a player's words that are quoted back


def excerpt(words: str) -> str:
    words = " ".join(words[: 2 * LONGEST_EXCERPT].split())
    return words if len(words) <= LONGEST_EXCERPT else words[: LONGEST_EXCERPT - 1] + "…"
