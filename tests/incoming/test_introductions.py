import pytest

from mailer.incoming.quotes import without_quotes
from tests.incoming.samples import ORDERS, OUTLOOK, US, WROTE, marked, wrapped

OLD = "hire 9 jesters\n\nbuild a castle in Fife"

ATTRIBUTIONS = [
    WROTE,
    "On May 5, 2025, at 9:30 AM, Turnpost wrote:",
    "On 5/5/25, referee@example.org wrote:",
    "On 5 May 2025, Turnpost wrote:",
    "On May 5, at 9:30 AM, Turnpost wrote:",
    f"On Mon, May 5, 2025 at 9:30\u202fAM {US}wrote:",
    f"--- On Mon, 5/5/25, {US} wrote:",
    f"---- On Mon, 05 May 2025 09:30:00 +0100 {US} wrote ----",
    "In a message dated 5/5/2025 9:30:00 A.M. Eastern Daylight Time, referee@example.org writes:",
    f"{US} wrote:",
    f"{US} wrote on 05/05/2025 09:30:00 AM:",
    f"Am 05.05.2025 um 09:30 schrieb {US}:",
    "Am 05.05.25 um 09:30 schrieb Turnpost:",
    f"{US} schrieb am Mo., 5. Mai 2025, 09:30:",
    f"{US} hat am 5. Mai 2025 um 09:30 geschrieben:",
    f"Le lun. 5 mai 2025 à 09:30, {US} a écrit\xa0:",
    "El lun, 5 may 2025 a las 9:30, Turnpost (<referee@example.org>) escribió:",
    f"Il giorno lun 5 mag 2025 alle ore 09:30 {US} ha scritto:",
    f"Em seg., 5 de mai. de 2025 às 09:30, {US} escreveu:",
    f"Op 5 mei 2025 om 09:30 heeft {US} het volgende geschreven:",
    f"Den mån 5 maj 2025 kl 09:30 skrev {US}:",
    f"ma 5. toukok. 2025 klo 9.30 {US} kirjoitti:",
    f"pon., 5 maj 2025 o 09:30 {US} napisał(a):",
    f"Wiadomość napisana przez {US} w dniu 05.05.2025, o godz. 09:30:",
    f"{US} ezt írta (időpont: 2025. máj. 5., H, 9:30):",
    f"{US}, 5 May 2025 Pzt, 09:30 tarihinde şunu yazdı:",
    f"пн, 5 мая 2025 г. в 09:30, {US}:",
    '05.05.2025, 09:30, "Turnpost" <referee@example.org>:',
    f"2025-05-05 9:30 GMT+01:00 {US}:",
    f"2025/5/5 {US}",
    f"2025年5月5日(月) 9:30 {US}:",
    f"{US} 于2025年5月5日周一 09:30写道：",
    f"2025년 5월 5일 (월) 오전 9:30, {US}님이 작성:",
    f"\u202bבתאריך יום ב׳, 5 במאי 2025 ב-9:30 מאת \u202a{US}\u202c\u200f:\u202c",
    f"Ar Llun, 5 Mai 2025 am 09:30 ysgrifennodd {US}:",
    f"Ar 5 Beal 2025, ag 09:30, {US} a scríobh:",
    "---- Turnpost (albion) wrote ----",
    "понедельник, 05 мая 2025г., 09:30 +03:00 от Lot lot@example.org:",
    f"সোম, ৫ মে, ২০২৫ ৯:৩০ AM তারিখে {US} লিখেছেন:",
]

HEADINGS = [
    OUTLOOK,
    f"{'_' * 32}\n{OUTLOOK}",
    f"-----Original Message-----\n{OUTLOOK}",
    f"----- Neges wreiddiol -----\n{OUTLOOK}",
    OUTLOOK.replace("\n", "\n\n"),
    OUTLOOK.replace("\n", " "),
    "-----Original Message-----",
    "Begin forwarded message:",
    f"---------- Forwarded message ---------\nFrom: {US}\nDate: 5 May 2025\nSubject: Report\nTo: <lot@example.org>",
    "From: Turnpost\nSent: 05 May 2025 09:30\nTo: Lot\nSubject: Your report",
    "From: Turnpost\nSent: Monday, May 5, 9:30 AM\nSubject: Your report",
    f"*From:* {US}\n*Sent:* Monday, May 5, 2025\n*To:* Lot\n*Subject:* Your report",
    "From: Turnpost\n[mailto:referee@example.org]\nSent: 5 May 2025\nTo: Lot\nSubject: Your report",
    "Subject: Your report\nFrom: referee@example.org\nTo: lot@example.org\nDate: Mon, 5 May 2025 09:30:00 +0100",
    "Date: Mon, 5 May 2025 09:30:00 +0100\nFrom: referee@example.org\nTo: lot@example.org",
    f"Von: {US}\nGesendet: Montag, 5. Mai 2025 09:30\nAn: Lot\nBetreff: Bericht",
    "De\xa0: Turnpost\nEnvoyé\xa0: lundi 5 mai 2025 09:30\nÀ\xa0: Lot\nObjet\xa0: Rapport",
    "发件人： Turnpost\n发送时间： 2025-05-05 09:30\n收件人： Lot\n主题： 报告",
    f"Oddi wrth: {US}\nAnfonwyd: Dydd Llun, 5 Mai 2025 09:30\nAt: Lot\nPwnc: Adroddiad",
    f"-------- Original message --------From: {US} Date: 05/05/2025 09:30 (GMT+00:00) To: Lot Subject: Report",
    f">>> {US} 5/5/2025 9:30 AM >>>",
    f">>> {US} 5/5/2025 9:30\nAM >>>",
    "Gesendet: Montag, 05. Mai 2025 um 09:30 Uhr\nVon: Lot\nAn: Turnpost\nBetreff: Befehle",
    "De : Lot\nEnvoyé : 5 mai 2025 09 h 30\nÀ : Turnpost\nObjet : Ordres",
    "From: Lot\nSent: May 5, \u200e2025 \u200e9\u200e:\u200e30 AM\nTo: Turnpost",
    f"{US}\n05/05/2025 09:30 AM\nPlease respond to\nreferee@example.org\n\nTo\nLot\ncc\n\nSubject\nYour report",
    f"{US}\n\n05.05.2025 09:30\nAn | Lot\nKopie\nThema | Bericht",
    f"จาก: {US}\nส่ง: 5 พฤษภาคม 2568 9:30\nถึง: Lot\nชื่อเรื่อง: Report",
    f"प्रेषक: {US}\nभेजा गया: 05 मई 2025 09:30\nप्रति: Lot\nविषय: Report",
]


@pytest.mark.parametrize("introduction", ATTRIBUTIONS + HEADINGS)
def test_an_introduction_begins_a_quote_that_has_no_marks(introduction):
    assert without_quotes(f"{ORDERS}\n{introduction}\n\n{OLD}") == ORDERS


@pytest.mark.parametrize("introduction", [*ATTRIBUTIONS, OUTLOOK, "Turnpost wrote:", f"Quoting {US}:"])
def test_an_introduction_goes_with_its_marked_quote_and_what_is_typed_below_stays(introduction):
    assert without_quotes(f"{introduction}\n{marked(OLD)}\n{ORDERS}") == ORDERS


@pytest.mark.parametrize("width", [60, 72, 76])
@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_a_wrapped_attribution_goes_whole(attribution, width):
    assert without_quotes(f"{ORDERS}\n\n{wrapped(attribution, width)}\n\n{marked(OLD)}") == ORDERS


@pytest.mark.parametrize(
    "last_line",
    [
        "lot@example.org",
        "buy 2 knights by 2025",
        "On second thoughts, hire 2 jesters",
        "To: Sussex",
        "From: Kent\nTo: Sussex",
    ],
)
@pytest.mark.parametrize("introduction", [WROTE, f"2025-05-05 9:30 GMT+01:00 {US}:", f"{US} wrote:", OUTLOOK])
def test_the_line_just_above_an_introduction_is_not_taken_for_part_of_it(last_line, introduction):
    assert without_quotes(f"{last_line}\n{introduction}\n{marked(OLD)}") == last_line


@pytest.mark.parametrize(
    "typed",
    [
        "From: Kent\nTo: Sussex\nKnights: 3",
        "From: King Lot\nTo: King Marsil\nDate: Midsummer 905\nSubject: Your surrender",
        "From: Lot <lot@example.org>\nGame: albion\nTurn: 4",
        "In the spring of 905 the abbot of York wrote:",
        "On 4 May 1914 the Kaiser wrote:",
        "Marsil wrote:",
        "On turn 3 Marsil wrote:",
        "From: Kent To: Sussex Date: spring Subject: war",
        "On 5 May 2025 at 09:30 I wrote:",
        "Orders for 9 May 2025, 18:00:",
        "Orders from lot@example.org:",
        "Orders for 9 May 2025 from lot@example.org:",
        "----- Orders -----",
        "Original message",
        "Regards,\nLot\n\n--\nSent from my phone\n\nPS",
        "-----\n- buy 2 knights\n-2 knights\n_____",
        "6k york > humber",
        "| From | To |\n| Kent | Sussex |",
        "Turnpost got my last letter wrong. Sent by mistake.",
        "Turnpost ? are you there ? hello",
        "From: King Lot\nTo: The Referee\nDate: 5 May 2025\nSubject: My orders",
        "From: lot@example.org\nSubject: turn 3",
        "Player: Lot\nEmail: lot@example.org\nDate: 5 May 2025 20:15\nTurn: 3",
        "Sent: 5 May 2025 20:15\nFrom: Kent\nTo: Essex",
        "Lot\nlot@example.org\n5 May 2025 20:00\nTo\nEssex",
        "On 5 May 2025 at 10:15 you wrote:",
        "On Friday at 20:00 Marsil wrote:",
        "I hear that On Fri, 9 May at 7:31 Marsil wrote: beware",
        "--- Original ---",
        f"{'_' * 32}\nFrom: Kent\nTo: Sussex",
        "__________\nFrom: King Lot\nSubject: My orders",
        "From: Kent\nTo: Essex\nDate: 12.05.905",
        "To: referee@example.org\nFrom: lot@example.org\nGame: albion",
        "Marsil (marsil@example.org) wrote to me of peace. My answer:",
        "Turnpost (albion) wrote that I have 14 gold, so:",
        ">:( Marsil cheats",
    ],
)
def test_typed_text_that_resembles_an_introduction_is_kept_with_all_below_it(typed):
    assert without_quotes(f"{typed}\n{ORDERS}") == f"{typed}\n{ORDERS}"


@pytest.mark.parametrize(
    "heading",
    [
        "From: Marsil <marsil@example.org>\nSubject: a deal",
        "From: Lot <lot@example.org>\nTo: Turnpost\nSubject: orders",
        "From: Marsil\nDate: 5 May 2025\nTo: Lot\nSubject: a deal",
        "On 5/5/2025 9:30 AM, Marsil wrote the following:",
        f"{'_' * 32}\nFrom: Albion\nSubject: Turn 6 reminder",
    ],
)
def test_a_letter_pasted_below_the_typed_text_is_quoted_though_its_heading_is_scanty(heading):
    assert without_quotes(f"{ORDERS}\n\n{heading}\n\n{OLD}") == ORDERS


@pytest.mark.parametrize("attribution", [WROTE.replace("<", "<\n"), WROTE.replace(">", "\n>")])
def test_an_attribution_may_be_wrapped_inside_its_address(attribution):
    assert without_quotes(f"{ORDERS}\n{attribution}\n\n{OLD}") == ORDERS


def test_an_introduction_that_a_phone_ran_into_the_typed_text_is_cut_from_it():
    assert without_quotes(f"{ORDERS}    {WROTE}  hire 9 jesters") == ORDERS


@pytest.mark.parametrize(
    ("introduction", "mark"),
    [
        (f'>>>>> "T" == {US} writes:', "    T> "),
        (f"{US} wrote:", ": "),
        ("Turnpost (albion) wrote:", "> "),
        (f"------ Original Message ------\nFrom {US}\nTo lot@example.org\nDate 05/05/2025\nSubject Report", "> "),
    ],
    ids=["Gnus", "tin", "SeaMonkey", "eM Client"],
)
def test_a_rarer_introduction_lets_a_player_answer_between_its_marks(introduction, mark):
    assert without_quotes(f"{introduction}\n{mark}old\none\n{mark}old\ntwo") == "one\n\ntwo"
