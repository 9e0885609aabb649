"""How rulers put their orders."""

from resolvers.civilizations.phrasing.acts import make_orders
from resolvers.civilizations.phrasing.forms import FORMS
from resolvers.civilizations.phrasing.marches import query_march
from resolvers.civilizations.phrasing.naming import army_names
from resolvers.civilizations.vocabulary import VOCABULARY
from resolvers.reader.phrasing import Phrasing

PHRASING = Phrasing(
    forms=FORMS,
    vocabulary=VOCABULARY,
    make=make_orders,
    armies=army_names,
    query_lasting=query_march,
    reviews_replies=True,
)
