"""How kings put their orders."""

from pathlib import Path

from resolvers.arthurian.phrasing.acts import make_orders
from resolvers.arthurian.phrasing.forms import FORMS
from resolvers.arthurian.phrasing.leftovers import REPERTOIRE
from resolvers.arthurian.phrasing.vocabulary import VOCABULARY
from resolvers.reader.phrasing import Phrasing

PHRASING = Phrasing(
    forms=FORMS,
    vocabulary=VOCABULARY,
    make=make_orders,
    repertoire=REPERTOIRE,
    weights=Path(__file__).with_name("weights"),
    reviews_replies=True,
)
