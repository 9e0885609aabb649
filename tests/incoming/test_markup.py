import pytest

from mailer.incoming.decoding import decode
from mailer.incoming.markup import text_of_html
from tests.incoming.samples import CLOSING, ORDERS, REPORT, REPORT_HTML, WROTE, letter


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<div>buy <b>2</b>\n kni<i>ghts</i></div><div><br></div>hire&nbsp;1<br>done", "buy 2 knights\n\nhire 1\ndone"),
        ("<ol><li>one<ul><li>two</ul><li><p>three</ol>", "one\ntwo\nthree"),
        ("<pre>one\ntwo</pre><span style='white-space: pre-wrap'>three\nfour</span>", "one\ntwo\nthree\nfour"),
        ("<style>p {}</style><!-- note --><div style='display: none'>unseen</div>seen", "seen"),
        ("<a href='https://example.org'>Kent</a> &gt; Sussex", "Kent > Sussex"),
    ],
)
def test_html_becomes_the_lines_that_its_sender_saw(html, text):
    assert text_of_html(html) == text


def test_a_table_becomes_rows_even_when_its_cells_hold_paragraphs():
    html = "<table><tr><th>From<th>To<th>Knights<tr><td><p>Kent</p><td><p>&nbsp;</p><td><p>3</p></table>"
    assert text_of_html(html) == "From | To | Knights\nKent |  | 3"


def test_a_table_that_only_lays_out_the_page_keeps_its_lines():
    assert text_of_html("<table><tr><td>one<br>two<td>three</table>") == "one\ntwo\nthree"


@pytest.mark.parametrize("tag", ["s", "del", "strike", "span style='text-decoration: line-through'"])
def test_struck_out_text_is_marked_on_each_of_its_lines(tag):
    html = f"buy <{tag}>2 <b>ships</b><br>or 4 </{tag.split()[0]}>3 knights"
    assert text_of_html(html) == "buy ~~2 ships~~\n~~or 4~~ 3 knights"


def test_quotes_are_marked_as_deep_as_they_are():
    assert text_of_html("a<blockquote>b<blockquote>c</blockquote></blockquote>d") == "a\n> b\n> > c\nd"


def test_an_indented_paragraph_is_no_quote():
    assert text_of_html("<blockquote style='margin: 0 0 0 40px; border: none'>buy a ship</blockquote>") == "buy a ship"


def test_text_typed_between_the_blockquotes_of_gmail_is_kept():
    wrote = WROTE.replace("<", "&lt;")
    html = f"<div class=gmail_quote><div>{wrote}</div><blockquote>a</blockquote>new<blockquote>b</blockquote></div>"
    assert decode(bytes(letter(html=html))).typed() == "new"


def test_text_typed_below_a_forward_in_gmail_is_kept():
    html = "<div class=gmail_quote><div>---------- Forwarded message ---------<br></div>old</div><div>new</div>"
    assert decode(bytes(letter(html=html))).typed() == "new"


def yahoo_box(sender, inside):
    wrote = f"On Monday, May 5, 2025 at 09:30:41 AM EDT, {sender} wrote:"
    return f"<div class=ydp1yahoo_quoted><div><div>{wrote}</div><div><br></div><div id=yiv2>{inside}</div></div></div>"


FROM_US = "Turnpost (albion) &lt;referee@example.org&gt;"
ORDERS_HTML = ORDERS.replace("\n", "<br>")


@pytest.mark.parametrize("answered", [[], [REPORT]])
@pytest.mark.parametrize(
    ("html", "typed"),
    [
        (yahoo_box(FROM_US, REPORT_HTML), ""),
        (yahoo_box(FROM_US, REPORT_HTML + ORDERS_HTML), ORDERS),
        (yahoo_box(FROM_US, REPORT_HTML) + ORDERS_HTML, ORDERS),
        (yahoo_box(FROM_US, REPORT_HTML.replace(CLOSING, "")) + ORDERS_HTML, ORDERS),
        (yahoo_box("Lot &lt;lot@example.org&gt;", yahoo_box(FROM_US, REPORT_HTML + ORDERS_HTML)) + "new", "new"),
    ],
)
def test_text_typed_below_our_letter_is_kept_even_inside_the_box_of_yahoo(html, typed, answered):
    assert decode(bytes(letter(html=html))).typed(answered) == typed


@pytest.mark.parametrize("quote", ["<blockquote type=cite>old</blockquote>", "<div id=divRplyFwdMsg>&gt; old</div>"])
def test_a_bare_blockquote_beside_a_labelled_quote_is_an_indent(quote):
    assert text_of_html(f"<blockquote>new</blockquote>{quote}<blockquote>new</blockquote>") == "new\n> old\nnew"


def test_a_bare_blockquote_is_a_quote_if_it_is_the_kind_that_holds_the_older_ones():
    html = "<blockquote>a</blockquote>new<blockquote><blockquote type=cite>b</blockquote></blockquote>"
    assert text_of_html(html) == "> a\nnew\n> > b"


@pytest.mark.parametrize("label", ["name=quoted-content", "data-marker=__QUOTED_TEXT__"])
def test_the_quotes_of_gmx_and_zimbra_end_with_their_element(label):
    assert text_of_html(f"<div {label}>old</div>new") == "> old\nnew"


@pytest.mark.parametrize(("inside", "below"), [("new<br>", ""), ("<br>", "new")])
def test_text_typed_around_a_forward_in_thunderbird_is_kept(inside, below):
    html = f"<div class=moz-forward-container>{inside}-------- Forwarded Message --------<p>old</div>{below}"
    assert decode(bytes(letter(html=html))).typed() == "new"


def test_a_title_that_closes_itself_does_not_swallow_the_page():
    assert text_of_html("<html><head><title/></head><body>new") == "new"
