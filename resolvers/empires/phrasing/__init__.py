"""How players put their orders."""

from resolvers.empires.phrasing.acts import make_orders
from resolvers.empires.phrasing.forms import FORMS
from resolvers.empires.phrasing.undoing import query_lasting
from resolvers.empires.phrasing.vocabulary import VOCABULARY
from resolvers.reader.phrasing import Phrasing

PHRASING = Phrasing(
    forms=FORMS, vocabulary=VOCABULARY, make=make_orders, query_lasting=query_lasting, reviews_replies=True
)
