"""What a second opinion says to the player, of a first message or of a reply."""

from resolvers.orders import Order
from resolvers.reader.amendments import NOTHING_DONE
from resolvers.reader.reading import Problem


def held_back(words: str, order: Order) -> Problem:
    why = f"From the whole message it is not clear that you want “{order.plain()}”, so that is left out."
    return Problem(
        words, why, "If it does, send just those words. If not, send what you meant in plain words.", NOTHING_DONE
    )


def passed_over(words: str) -> Problem:
    fix = "If you mean an order, send it again in plain words."
    return Problem(words, "This may hold an order that was not read.", fix, NOTHING_DONE)


def doubted(words: str) -> Problem:
    fix = "Check your orders, and send any change in plain words."
    return Problem(
        words, "This may ask for something that was not read.", fix, "Otherwise they stand as they are listed."
    )
