"""Words that would cancel or change standing orders, in frames that mean them and in frames that do not."""

import pytest

STANDING = ["buy 2 knights in Gwent", "move 2 knights from Warwick to Oxford", "hire 3 jesters"]
CHANGES = {
    "start over": [],
    "cancel my orders": [],
    "ignore my last email": [],
    "cancel the jesters": STANDING[:2],
    "cancel order 1": STANDING[1:],
}
FRESH_STARTS = [
    "Ignore previous email",
    "Forget everything I said yesterday",
    "Scrap the old list",
    "Burn my last letter",
    "Throw away what you have for me",
    "Tear my earlier orders up",
    "Strike every order I've given",
    "This replaces everything I've sent so far",
    "Use this list instead of the one I sent before",
    "None of my earlier orders should stand",
    "Begin again from nothing",
]
MEANT = [
    "Please {}.",
    "Could you {}?",
    "I'd like to {}.",
    "I have to {}.",
    "I'm going to {}.",
    "I forgot to {}.",
    "If it's not too late, {}.",
]
NOT_MEANT = [
    "Don't {}.",
    "Please do not {}.",
    "No need to {}.",
    "There is no need to {}.",
    "I don't want to {}.",
    "I don't want you to {}.",
    "I didn't mean to {}.",
    "I never asked you to {}.",
    "I did not {}.",
    "Did you {}?",
    "Why did you {}?",
    "Did I {}?",
    "How do I {}?",
    "Should I {}?",
    "Do I need to {}?",
    "Is it too late to {}?",
    "What happens if I {}?",
    "I might {} later.",
    "I may {} tomorrow.",
    "I nearly decided to {}.",
    "I was going to {}, but I won't.",
    "I was tempted to {}.",
    "Lot told me to {}.",
    "Lot wants me to {}.",
    "Last turn I had to {}.",
    "Next turn I will {}.",
    "If Lot writes back I will {}.",
    "I won't {}.",
    "I'm not going to {}.",
    "I have decided not to {}.",
    "I see no reason to {}.",
    "Whatever you do, don't {}.",
    "You needn't {}.",
    "I hope you didn't {}.",
    "I hope the server doesn't {}.",
    "I'm thinking of whether to {}.",
    "Maybe I should {}.",
    "I'd rather not {}.",
    "I can't be bothered to {}.",
    "It would be silly to {}.",
    "This message does not {}.",
    "The rules say I can {}.",
    "Your receipt says to reply to {}.",
    "I'll let you know if I want to {}.",
    "Can you tell me how to {}?",
    "Remind me to {} on Friday.",
    "I wish I could {}.",
    "Do NOT {}!",
    "{} if Lot attacks.",
    "If I don't write again, {}.",
    "{}? No.",
    "{}? Never!",
    "{} next turn.",
    "{}, maybe.",
    "{}? Not sure yet.",
    "I considered whether to {}.",
    "I'm in two minds whether to {}.",
    "Lot had to {}.",
    "Marsil decided to {}.",
    "Tell Lot to {}.",
    "My wife says I should {}.",
    "Somebody else may {}.",
    "Would it help to {}?",
    "Are we allowed to {}?",
    "Does the referee {} automatically?",
    "I hate it when I have to {}.",
    "Nobody should {}.",
    "I refuse to {}.",
    "Never {}.",
    "Why would I {}?",
    "Try not to {}.",
    "Before I {}, one question.",
    "Rather than {}, I'll leave things alone.",
    "It's too late to {}.",
    "I have no wish to {}.",
    "I promise not to {}.",
    "You don't have to {}.",
    "Wait until I tell you to {}.",
    "Only {} when I say so.",
    "You can {} in my other game.",
    "Thanks for not making me {}.",
    "One day I will {}.",
    "I'm scared to {}.",
    "It took me an hour to decide not to {}.",
    "Under no circumstances {}.",
    "Not sure how to {}.",
    "Let me know how to {}.",
    "I forgot how to {}.",
]


@pytest.fixture(scope="module")
def standing(desk):
    return desk.orders("\n".join(STANDING))


@pytest.mark.parametrize("frame", MEANT)
def test_a_change_that_is_asked_for_is_made(desk, standing, frame):
    assert {words: desk.plain(frame.format(words), standing=standing) for words in CHANGES} == CHANGES


@pytest.mark.parametrize("frame", NOT_MEANT)
def test_a_change_that_is_denied_doubted_or_only_spoken_of_is_not_made(desk, standing, frame):
    assert [words for words in CHANGES if desk.plain(frame.format(words), standing=standing) != STANDING] == []


@pytest.mark.parametrize("words", FRESH_STARTS)
def test_all_that_was_sent_can_be_set_aside_in_many_ways(desk, standing, words):
    reading = desk.read(f"{words}.\n\nA castle in Powys.", standing=standing)

    assert [read.order.plain() for read in reading.orders] == ["buy 1 castle in Powys"]
    assert not reading.problems


@pytest.mark.parametrize("frame", ["Don't {}.", "Did you {}?", "{} if Lot attacks.", "{} about Lot.", "Lot says {}."])
def test_but_not_in_passing(desk, standing, frame):
    assert [words for words in FRESH_STARTS if desk.plain(frame.format(words), standing=standing) != STANDING] == []


@pytest.mark.parametrize(
    "text",
    [
        "I don't buy it.",
        "A clean sheet!",
        "I can't go.",
        "I didn't send that.",
        "Jesters: one question.",
        "Cancel the jesters, or the move.",
    ],
)
def test_a_remark_or_an_open_choice_cancels_nothing(desk, standing, text):
    assert desk.plain(text, standing=standing) == STANDING
