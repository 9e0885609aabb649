"""Orders to move. What the words leave out is filled in where only one thing fits."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from events.wording import plural
from resolvers.arthurian.orders import Move
from resolvers.arthurian.phrasing.counts import moving_count
from resolvers.arthurian.phrasing.forces import Forces, drawn
from resolvers.arthurian.phrasing.vocabulary import CARRYING_VERBS, SEA_VERBS
from resolvers.arthurian.settings import GALLEY, KNIGHT
from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import ALL, BOTH, REST
from resolvers.reader.lexicon import Sense
from resolvers.reader.phrasing import Context, Focus, Unclear, either
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, REINFORCE, WANT, Role, Tense

_JOINING = re.compile("join|follow|accompan|with them|along", re.IGNORECASE)
_STEPPING_IN = re.compile("^replac| place$", re.IGNORECASE)
_EXAMPLE = "Write it like this: “move 2 knights from Kent to Essex”."


def moves(clause: Clause, context: Context) -> Sequence[Order]:
    crossed = _crossed_seas(clause, context)
    source, target, spare = _ends(clause, context, crossed)
    goods = clause.goods
    if _can_only_be_a_journey(clause, context, source, target):
        clause = replace(clause, unknown=0)
        context.guesses.append("took that for a move")
    if not _is_meant(clause, context, source, target) or _tells_of_another(clause, context, source):
        return []
    forces = Forces(context)
    joins = Role.THERE in clause.marks or (Role.TOO in clause.marks and not clause.is_imperative)
    joins |= any(_JOINING.search(verb.text) for verb in clause.verbs)
    joins |= _are_brought_up(clause, context) or _go_in_too(clause, context)
    destination = target.value if target else _implied_destination(clause, context, source, joins=joins)
    are_the_new = context.focus.near and context.focus.act == BUY and REINFORCE not in clause.acts
    if not (clause.has_goods or source or are_the_new):
        raise Unclear("It does not say which units are to go.", _EXAMPLE)
    unexplained = clause.unknown and not (clause.destination or clause.verbs)
    swaps = not clause.destination and any(verb.text.casefold().startswith("swap") for verb in clause.verbs)
    if Role.EXCEPT in clause.marks or swaps or spare or (unexplained and not joins):
        raise Unclear("It is not clear which units are to go.", _EXAMPLE)
    _check_for_a_strange_origin(clause, source)
    targets = target.sense.choices or (destination,) if target else (destination,)
    origin = context.name(source, lambda place: bool(forces.kinds_in(place))) if source else ""
    if origin and len(kinds := forces.kinds_in(origin)) > 1 and _is_everything(clause):
        return [move for kind in kinds for move in moves(replace(clause, goods=replace(goods, kind=kind)), context)]
    kind = goods.kind or _kind(clause, forces, origin, targets)
    sails = _go_by_sea(clause, forces, Move(1, kind, origin, destination, None, True))
    way = clause.via or context.heading.via
    via = context.name(way) if way and way.text.casefold() != "sea" else None
    by_galley = kind == KNIGHT and (clause.means or sails or bool(crossed) or (via is not None and forces.is_sea(via)))
    via = None if via and forces.is_sea(via) and kind == KNIGHT else via

    def route(start: str, end: str) -> Move:
        return Move(1, kind, start, end, via, by_galley)

    if not origin:
        reaching = [p for p in forces.places_with(kind) if any(forces.can_go(route(p, end)) for end in targets)]
        reaching = [place for place in reaching if not _keeps_its_only_one(place, clause, forces, kind)]
        if goods.amount == BOTH and len(reaching) == 2 == sum(forces.all[p, kind] for p in forces.places_with(kind)):
            return [route(start, context.name(target) if target else destination) for start in reaching]
        origin = _origin(clause, forces, kind, reaching)
    if target:
        # "To sea" can only mean the nearest. Half a name is asked about, since a wrong guess could start a war.
        to_sea = target.text.casefold() == "sea"
        destination = context.name(target, lambda end: to_sea and forces.can_go(route(origin, end)))
    return [Move(moving_count(clause, forces, kind, origin), kind, origin, destination, via, by_galley)]


def goes_likewise(clause: Clause, context: Context) -> bool:
    """As the last words of "Kent knight to Essex, galley likewise" say."""
    is_bare = len(clause.phrases) == 2 and clause.phrases[-1].head.text.casefold() == "likewise" and not clause.source
    return is_bare and context.focus.near and context.focus.act == MOVE and clause.goods.kind in (KNIGHT, GALLEY)


def _go_in_too(clause: Clause, context: Context) -> bool:
    """As in "2 go to Essex by sea, and the Kent knights go in overland"."""
    follows = context.focus.near and context.focus.act == MOVE and not clause.unknown
    return follows and clause.wording >= {"go", "in"} and not (clause.at or clause.destination)


def _are_brought_up(clause: Clause, context: Context) -> bool:
    """As in "buy 6 for Kent and bring 3 from London", where they go to the same place."""
    brings = any("bring" in verb.text.casefold() for verb in clause.verbs) or "over" in clause.wording
    brings |= "up" in clause.wording and bool(clause.wording & {"send", "sent", "fetch"})
    is_bare = clause.origin and not (clause.verbs or clause.unknown) and Role.AND in clause.joints
    return context.focus.near and context.focus.act == BUY and bool(brings or is_bare)


def _keeps_its_only_one(place: str, clause: Clause, forces: Forces, kind: str) -> bool:
    """As Kent does in "the Kent galley stays, and the other goes to Essex"."""
    focus = forces.context.focus
    stays = focus.place == place and HOLD in focus.remark.acts and forces.all[place, kind] == 1
    return stays and clause.goods.amount == REST


def _is_everything(clause: Clause) -> bool:
    said = any(phrase.goods and phrase.head.text.casefold() in ("everything", "all units") for phrase in clause.phrases)
    return said and not (clause.goods.kind or clause.goods.spare or clause.means)


def _steps_in(clause: Clause) -> bool:
    """Whether the units take the place of those that were just sent away."""
    return Role.REPLACING in clause.marks or any(_STEPPING_IN.search(verb.text) for verb in clause.verbs)


def _only_faces(clause: Clause, target: Token | None) -> bool:
    """Whether a strange word, and no verb of going, points the units at the place: "have their eye on Kent"."""
    at = next((at for at, phrase in enumerate(clause.phrases) if phrase.head is target), 0)
    if at < 2 or clause.phrases[at - 1].head.role is not Role.UNKNOWN or clause.origin:
        return False
    is_an_object = clause.phrases[at - 2].head.role is Role.HIS or HOLD in clause.acts  # "send their regards to"
    led_by = clause.phrases[at].led_by
    return (led_by in (Role.ON, Role.FOR) and MOVE not in clause.acts) or (led_by is Role.TO and is_an_object)


def _can_only_be_a_journey(clause: Clause, context: Context, source: Token | None, target: Token | None) -> bool:
    """Whatever its verb, if it begins with units of the player's and ends at a place within their reach."""
    goods, first = clause.goods, clause.phrases[0]
    if not (source and target and clause.unknown and first.goods and not first.led_by and goods.kind):
        return False
    arrival = next((phrase for phrase in clause.phrases if phrase.head is target), first)
    is_under_way = any(phrase.head.role is Role.UNKNOWN and phrase.head.is_gerund for phrase in clause.phrases)
    stating = {Role.HAS} if is_under_way and arrival.led_by is Role.TO else {Role.IS, Role.HAS}
    tells = clause.marks & stating or any(phrase.head.narrates for phrase in clause.phrases)
    if tells or arrival.led_by not in (Role.IN, Role.TO) or clause.unknown > 4 or target.sense.choices:
        return False
    forces = Forces(context)
    exist = (goods.definite or clause.origin) and forces.all[source.value, goods.kind]
    return bool(exist) and forces.can_go(Move(1, goods.kind, source.value, target.value))


def _go_by_sea(clause: Clause, forces: Forces, voyage: Move) -> bool:
    """Whether the heading or the verb says so."""
    if forces.context.heading.means or any(verb.text.casefold().startswith(SEA_VERBS) for verb in clause.verbs):
        return True
    if clause.via and clause.via.text.casefold() == "sea":
        return True
    last = next(iter(forces.context.before[-1:]), None)
    shares_a_verb = any(verb.text.casefold().startswith(SEA_VERBS + CARRYING_VERBS) for verb in clause.lent_verbs)
    sails_too = shares_a_verb and isinstance(last, Move) and last.by_galley  # "ship 2 to Kent and 2 to Essex"
    return bool(voyage.origin and voyage.destination) and (sails_too or _are_carried(clause)) and forces.can_go(voyage)


def _are_carried(clause: Clause) -> bool:
    """Not so knights who "carry on"."""
    verbs = (verb for verb in clause.verbs if verb.text.casefold().startswith(CARRYING_VERBS))
    units = next((phrase for phrase in clause.phrases if phrase.goods and not phrase.goods.pronoun), None)
    return any(verb.sense.tense is Tense.PAST or units is None or verb.start < units.start for verb in verbs)


def _tells_of_another(clause: Clause, context: Context, source: Token | None) -> bool:
    """Whether it runs on from talk of a king, or stands under his name, and starts in that king's realm."""
    focus, runs_on = context.focus, not clause.joints and not clause.marks & {Role.WE, Role.PLEASE}
    owner = context.situation.view.owners.get(source.value) if source else None
    labelled = context.heading.player is not None and context.heading.player.head.value == owner
    return labelled or (runs_on and focus.near and owner == focus.player)


def _implied_destination(clause: Clause, context: Context, source: Token | None, *, joins: bool) -> str:
    """Where others were just sent, or the place that the player has set out to take."""
    focus = context.focus
    if _steps_in(clause) and focus.act == MOVE:
        return focus.place
    if joins and (joined := focus.destination or ("" if focus.remark.origin else focus.place)):
        return joined
    attacks = focus.act == MOVE and focus.near and any(v.sense.aimed and v.value == MOVE for v in clause.verbs)
    attacks |= (
        focus.act == MOVE and focus.near and Role.AND in clause.joints and bool(clause.origin) and not clause.verbs
    )
    aim = focus.destination if attacks else focus.aim or _place_spoken_of(clause, context)
    # A strange word, or a "to" of its own, may be a destination that the map lacks.
    if not (aim and source) or clause.unknown or any(phrase.led_by is Role.TO for phrase in clause.phrases):
        raise Unclear("It does not name a place on the map for them to go to.", _EXAMPLE)
    context.guesses.append(f"took them to be going to {aim}")
    return aim


def _place_spoken_of(clause: Clause, context: Context) -> str:
    """As in "Essex looks weak. Send 2 from Kent", where it is not the player's and was the last place named."""
    focus, situation = context.focus, context.situation
    place = focus.destination or focus.place
    is_remark = not focus.act and not focus.remark.theirs and Role.LATER not in focus.remark.marks
    is_abroad = bool(place) and situation.view.owners.get(place) != situation.player
    is_refused = focus.remark.mood is Mood.DENIED and not focus.near
    return place if is_remark and is_abroad and clause.origin and clause.goods.count and not is_refused else ""


def _crossed_seas(clause: Clause, context: Context) -> list[Token]:
    """Knights never stand at sea, so a sea that is named along their way is one that they cross."""
    realms = context.situation.rules.map
    are_knights = clause.goods.kind == KNIGHT or (clause.means and not clause.goods.kind)
    if not are_knights or not clause.destination:
        return []
    named = [token for token in (clause.at, *clause.places) if token]
    return [token for token in named if all(realms[place].is_sea for place in token.sense.choices or (token.value,))]


def _ends(clause: Clause, context: Context, crossed: Sequence[Token]) -> tuple[Token | None, Token | None, bool]:
    """Where from and where to, even with no prepositions ("2k York Elmet"), and whether a place is left over."""
    unplaced = sorted(filter(None, (clause.at, *clause.places)), key=lambda token: token.start)
    named = [token for token in (clause.origin, clause.goods.place, *unplaced) if token and token not in crossed]
    if len(named) > 2 and named[-2].text.casefold() == "sea":  # "put to sea (North Sea)"
        del named[-2]
    target = clause.destination
    if target and target.text.casefold() == "sea" and len(named) > 1:  # "out to sea in the North Sea"
        target = named.pop()
    is_of = any(phrase.head is clause.at and phrase.led_by is Role.OF for phrase in clause.phrases)
    if not target and len({token.value for token in named}) > 1 and not (clause.origin and is_of):
        target = named.pop()
    elif not target and named and (label := context.heading.at) and label.value != named[0].value:
        none_start_there = context.situation.player not in context.situation.view.units.get(label.value, {})
        is_the_end = clause.origin or clause.goods.definite or (none_start_there and Role.COLON in clause.joints)
        target = label if is_the_end else named.pop()
    elif (
        not target
        and named
        and not clause.origin
        and not clause.goods.place
        and (MOVE in clause.acts or (WANT in clause.acts and clause.goods.mine))
    ):
        view, player = context.situation.view, context.situation.player
        if player not in view.units.get(named[0].value, {}) or context.heading.at:
            target = named.pop()
    elif not target and clause.at and clause.goods.amount == REST and context.focus.near:
        target = named.pop()  # "two in Kent and the other two in Essex"
    if goes_likewise(clause, context):
        named = [Token("", 0, 0, Sense(Role.PLACE, context.focus.place))]
    are_just_named = clause.goods.pronoun and context.focus.near and bool(context.focus.act)
    source = named[0] if named else None if are_just_named else context.heading.at
    return source, target or context.heading.destination, len({token.value for token in named}) > 1


def _is_meant(clause: Clause, context: Context, source: Token | None, target: Token | None) -> bool:
    goods = clause.goods
    if goods.kind and _only_faces(clause, target):
        raise Unclear("It is not clear whether this is an order to move.", _EXAMPLE)
    if goods.kind or (clause.has_goods and target and (goods.count or source or not clause.unknown)):
        if clause.unknown > (4 if clause.verbs else 2) or (
            Role.IS in clause.marks and not clause.verbs and clause.unknown
        ):
            if target:
                raise Unclear("It is not clear whether this is an order to move.", _EXAMPLE)
            return False
        is_bound = bool(clause.phrases[0].goods) and any(phrase.led_by is Role.TO for phrase in clause.phrases[1:2])
        is_bound |= goes_likewise(clause, context)
        return bool(target or clause.verbs or clause.origin or goods.counted or goods.definite or is_bound)
    view, player = context.situation.view, context.situation.player
    is_bidden = clause.is_imperative or (context.focus.near and bool(context.focus.act))
    if target and goods.pronoun and MOVE in clause.acts and is_bidden:  # "send them posthaste to Kent"
        return context.focus.kind != ""
    if source and goods.count and Role.THERE in clause.marks:
        return True
    if target and source:
        if clause.unknown and player in view.units.get(source.value, {}):
            raise Unclear("It is not clear whether this is an order to move.", _EXAMPLE)
        return not clause.unknown
    if target:
        aimed = any(verb.sense.aimed for verb in clause.verbs)
        defends = REINFORCE in clause.acts and any(phrase.led_by is Role.TO for phrase in clause.phrases[:1])
        follows = context.focus.act == MOVE and clause.unknown <= 1 and Role.WE not in clause.marks
        return not defends and (
            follows or (clause.unknown <= 2 if aimed else bool(clause.verbs) and not clause.unknown)
        )
    counts = bool(clause.source and goods.count) and Role.IS not in clause.marks
    return (counts or (MOVE in clause.acts and bool(clause.source or goods.count))) and not (
        clause.unknown or clause.gold
    )


def _kind(clause: Clause, forces: Forces, origin: str, targets: Sequence[str]) -> str:
    context = forces.context
    if (origin and forces.is_sea(origin)) or all(map(forces.is_sea, targets)):
        return GALLEY
    if context.heading.goods.kind:
        return context.heading.goods.kind
    present = forces.kinds_in(origin)
    present = [kind for kind in present if forces.all[origin, kind] >= (clause.goods.count or 0)] or present
    if context.focus.kind in (present or (KNIGHT, GALLEY)) and (
        not origin or (context.focus.near and (clause.goods.count or clause.goods.amount == REST))
    ):
        return context.focus.kind
    if clause.goods.amount == BOTH:
        present = [kind for kind in present if forces.all[origin, kind] == 2] or present
    elif clause.goods.definite and clause.at and _fits_only_galleys(clause, forces, origin, targets):
        context.guesses.append("took that to mean galleys")
        return GALLEY
    are_people = any(phrase.head.text.casefold() in ("everyone", "everybody") for phrase in clause.phrases)
    if len(present) > 1 and not (clause.goods.count or clause.means or are_people):
        raise Unclear(f"You have both knights and galleys in {origin}.", "Say which are to go.")
    return present[0] if len(present) == 1 else KNIGHT


def _fits_only_galleys(clause: Clause, forces: Forces, origin: str, targets: Sequence[str]) -> bool:
    """As "the one in Kent" does, where there are two knights and a galley, unless the talk is of knights."""
    are_so_many = forces.all[origin, GALLEY] == clause.goods.count != forces.all[origin, KNIGHT]
    can_go = any(forces.can_go(Move(1, GALLEY, origin, end)) for end in targets if are_so_many)
    return can_go and forces.context.focus.kind != KNIGHT


def _origin(clause: Clause, forces: Forces, kind: str, reaching: Sequence[str]) -> str:
    context, goods = forces.context, clause.goods
    focus = context.focus
    spare = {place: forces.all[place, kind] - drawn(context.before, kind, place) for place in forces.places_with(kind)}
    if start := _origin_referred_to(clause, context.focus, kind, spare, reaching):
        return start
    if (
        not (focus.act and focus.near)
        and not clause.adds
        and (start := _origin_of_the_same_move(clause, context, kind))
    ):
        return start
    if not goods.definite and _may_be_bought(clause, context):
        raise Unclear("It is not clear whether they are to be bought or moved.", "Say “buy”, or where they come from.")
    fitting = [place for place in reaching if spare[place] >= (goods.count or 1)]
    if ((focus.near and focus.act != BUY and focus.kind == kind) or not goods.kind) and focus.place in fitting:
        fitting = [focus.place] if goods.amount != BOTH else [place for place in fitting if spare[place] == 2]
    elif goods.definite and focus.near and focus.place in fitting and focus.act != BUY:
        fitting = [focus.place]  # "the Kent knights stay, and only the galley goes"
    if goods.definite and not goods.new:  # "the galley" is not one that this message buys
        fitting = [place for place in fitting if forces.started[place, kind]] or fitting
    if len(spare) == 1:
        fitting = list(spare)
    if len(fitting) > 1 or (fitting and goods.amount == ALL and len(reaching) < len(spare)):
        choices = either(fitting if len(fitting) > 1 else spare)
        raise Unclear(f"The {plural(kind)} could come from {choices}.", "Say where they start.")
    if not fitting:
        raise Unclear(f"Nowhere do you have enough {plural(kind)} free that can get there this turn.", _EXAMPLE)
    context.guesses.append(f"took them to start in {fitting[0]}")
    return fitting[0]


def _check_for_a_strange_origin(clause: Clause, source: Token | None) -> None:
    """No other place, not even a heading's, may stand in for one that we failed to read."""
    if source and clause.source:
        return
    if strange := next((p for p in clause.phrases if p.led_by is Role.FROM and p.head.role is Role.UNKNOWN), None):
        raise Unclear(f"“{strange.head.text}” is not on the map.", "Say where they start.")
    has_an_arrow = any(word.endswith(">") for word in clause.wording) and "to" not in clause.wording
    for word, after in pairwise(clause.phrases):
        goods = after.goods
        is_bare = goods and goods.kind and not (goods.counted or goods.definite or goods.plural)  # "cam k to Essex"
        is_pointed_from = has_an_arrow and after.led_by is Role.TO  # "2k ox > Essex"
        if (is_bare or is_pointed_from) and word.head.role is Role.UNKNOWN and not word.led_by:
            raise Unclear(f"It is not clear whether “{word.head.text}” is where they start.", _EXAMPLE)


def _origin_referred_to(
    clause: Clause, focus: Focus, kind: str, spare: Mapping[str, int], reaching: Sequence[str]
) -> str:
    """Where "they", "the rest" or "the new ones" are. `spare` counts the free units in each place."""
    goods = clause.goods
    refers = goods.pronoun or goods.new or goods.amount == REST or not goods.kind or Role.THERE in clause.marks
    refers &= goods.amount != BOTH or spare.get(focus.place) == 2
    refers &= focus.place in reaching or not (goods.amount == REST and reaching)
    are_there = Role.THERE in clause.marks and (goods.definite or goods.count) and clause.destination
    if are_there and focus.near and focus.destination in spare:
        return focus.destination  # "…to Kent, and the two already there to Essex"
    if are_there and focus.near and focus.place in spare:
        return focus.place  # "build a castle in Kent and send the knight there to Essex"
    if focus.place in spare and focus.kind == kind and refers and (focus.near or goods.definite or goods.amount):
        return focus.place
    return ""


def _may_be_bought(clause: Clause, context: Context) -> bool:
    """Units from nowhere, for a realm of the player's own, may be new ones unless the verb says otherwise."""
    if REINFORCE in clause.acts and MOVE not in clause.acts:
        return True
    situation, end = context.situation, clause.destination
    at_home = end is not None and situation.view.owners.get(end.value) == situation.player
    travel = any(verb.value == MOVE and not verb.text.casefold().startswith("throw") for verb in clause.verbs)
    travel |= context.focus.near and context.focus.act == MOVE
    is_loose = clause.unknown or clause.verbs or clause.implied or clause.adds
    may_be_new = (clause.goods.kind or not context.focus.act) and is_loose
    return at_home and bool(may_be_new) and not (travel or MOVE in context.heading.acts)


def _origin_of_the_same_move(clause: Clause, context: Context, kind: str) -> str:
    """A move that is said again in fewer words draws on no other place."""
    said = (clause.goods.count, kind, clause.destination and clause.destination.value)
    moves = (order for order in context.before if isinstance(order, Move))
    return next((move.origin for move in moves if (move.count, move.kind, move.destination) == said), "")
