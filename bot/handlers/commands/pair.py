"""/pair: what goes with the foods."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import LAST_PAGE, Method, Request, Step
from bot.handlers import frame, options, questions
from bot.handlers.commands import balance, cook, why
from bot.handlers.context import Context
from bot.views import wording
from bot.views.reasons import reason
from bot.views.screen import Bold, Button, Line, Screen, rows
from engine import Ingredient, Listing, Mask, Query

AT_HAND = " ✓"
FEW = 3  # answers


def reply(context: Context) -> Screen:
    request = context.request
    query = request.query
    if not (query.ingredients or query.dish):
        if (query.more or query.less) and not (query.dish_kind and query.kind):
            return _to_balance(context)
        if not query.dish_kind:
            return questions.for_food(context)
        if not query.kind and request.step is Step.LIST:  # "pizza" alone gets some pizzas
            return cook.reply(replace(context, request=replace(request, action=Action.COOK)))
    if request.partner:
        return why.explain(context, request.partner, [[frame.back(context)]])
    if request.step is Step.OVERVIEW:
        return _overview(context)
    listing = _listing(context)
    is_narrowed = query.kind or query.season or request.is_at_hand or request.page
    is_narrowed = is_narrowed or request.action is not Action.PAIR
    if query.more and len(listing.entries) < FEW and not is_narrowed:
        return _to_balance(context)  # it knows what supplies a quality to any dish
    return frame.framed(
        context,
        title(context),
        _lines(listing, context),
        _buttons(listing, context),
        _findings(listing, context),
        subtitle=_leaning(listing, context),
        notes=list(_notes(listing, context)),
        pressing=_pressing(listing, context),
    )


def _to_balance(context: Context) -> Screen:
    return balance.reply(replace(context, request=context.request.turned_to(Action.BALANCE)))


def _listing(context: Context) -> Listing:
    engine, query, page = context.engine, context.query, context.page()
    among = engine.seasons.in_season(query) if query.season else None
    if context.request.is_at_hand:
        among = _at_hand(context) if among is None else among & _at_hand(context)
    pairings, request = engine.pairings, context.request
    by_action = {Action.SURPRISE: pairings.surprise, Action.BRIDGE: pairings.bridge}
    by_method = {Method.FORWARD: pairings.forward, Method.REVERSE: pairings.reverse}
    if rank := by_action.get(request.action) or by_method.get(request.method):
        return rank(query, len(page), start=page.start, among=among)
    plain = request.method is Method.PLAIN
    return pairings.pair(query, len(page), start=page.start, among=among, plain=plain)


def _at_hand(context: Context) -> Mask:
    """Return the pantry with its wider foods, as one who has shiitake has mushrooms."""
    foods = context.pantry
    return context.engine.lexicon.mask((*foods, *(food.base for food in foods)))


def _findings(listing: Listing, context: Context) -> Findings:
    conflicts = balance.conflicts(context)
    return Findings(listing.entries, conflicts, leans_on_all_cuisines=listing.leans_on_all_cuisines)


def title(context: Context) -> str:
    foods, locale = context.query.ingredients, context.locale
    if context.request.action is Action.SURPRISE:
        text = locale._("Surprises for {name}")
    elif context.request.action is Action.BRIDGE:
        # Translators: foods that go with each of two follow. The names are joined by " + ".
        text = locale._("What links {name}")
    else:
        # Translators: a list of partners follows. Several names are joined by " + ".
        text = locale.ngettext("{name} goes with", "{name} go with", 2 if foods[1:] else 1)
    return balance.header(text, context)


def _leaning(listing: Listing, context: Context) -> str:
    """Name the method and taste asked for, and any leaning that another choice would change."""
    query, locale, method = context.query, context.locale, context.request.method
    has_choice = listing.other_courses and not (query.course or query.dish)
    leaning = Query(cuisine=listing.lean, course=listing.course if has_choice else None)
    said = [wording.leaning(leaning, locale), balance.asked(query, locale)]
    if method is not Method.DEFAULT:
        said.insert(0, options.methods(locale)[method][1])
    return " · ".join(filter(None, said))


def _lines(listing: Listing, context: Context) -> list[Line]:
    locale = context.locale
    if not listing.entries:
        return [locale._("I have nothing to suggest here.")]
    at_hand = _at_hand(context) if context.pantry else None
    lines = []
    for rank, entry in enumerate(listing.entries, context.page().start + 1):
        because = reason(entry, locale)
        if at_hand is not None and at_hand[entry.ingredient.index]:
            because += AT_HAND
        lines.append(frame.numbered(rank, locale.title(entry.ingredient), because, context))
    if at_hand is not None and any(at_hand[entry.ingredient.index] for entry in listing.entries):
        lines += ["", locale._("✓ is in your pantry.")]
    return lines


def _notes(listing: Listing, context: Context) -> Iterator[Line]:
    locale, step = context.locale, context.request.step
    if listing.little_known:
        text = locale._("Few recipes and dishes that I know have this: {names}.")
        yield text.format(names=locale.names(listing.little_known))
    if listing.leans_on_all_cuisines:
        yield locale._("Few recipes of that kind have this, so the list leans on all of them.")
    if step is Step.CHOOSE_WHY:
        yield locale._("Which one shall I explain?")
    elif step is Step.CHOOSE_ADD:
        yield locale._("Which one goes into the dish? Tap it, or reply with any other ingredient.")


def _pressing(listing: Listing, context: Context) -> list[Button]:
    if not listing.lean:
        return []
    worldwide = replace(context.request.asking(), is_worldwide=True)
    return [Button(context.locale._("All cuisines"), worldwide)]


def _buttons(listing: Listing, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    partners = [entry.ingredient for entry in listing.entries]
    if request.step is Step.OPTIONS:
        return options.menu(context)
    if request.step is Step.CHOOSE_WHY:
        choices = [
            Button(locale.title(food), replace(request, step=Step.WHY, partner=food))
            for food in partners
        ]
        return [*rows(choices, 2), [frame.back(context)]]
    if request.step is Step.CHOOSE_ADD:
        return _adding(partners, listing.has_more, context)
    first = frame.more(context, listing.has_more)
    if partners:
        first.append(Button(locale._("Why?"), replace(request, step=Step.CHOOSE_WHY)))
    if request.action is Action.PAIR:
        first.append(Button(locale._("Surprise me"), request.turned_to(Action.SURPRISE)))
    elif not request.page:
        first.append(frame.back(context, request.turned_to(Action.PAIR)))
    second = []
    if not request.query.is_full:
        second.append(Button("＋ " + locale._("Add"), replace(request, step=Step.CHOOSE_ADD)))
    cook = Button(locale._("Cook"), _of_any_kind(request).turned_to(Action.COOK))
    return [first, [*second, cook, frame.narrow(context)]]


def _of_any_kind(request: Request) -> Request:
    return request.asking(kind=None) if request.query.kind else request


def _adding(partners: list[Ingredient], has_more: bool, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    grown = _of_any_kind(request).turned_to(Action.PAIR)
    choices = [Button(locale.title(food), grown.adding(food)) for food in partners]
    # It is always there and first, so that a reply to this message is known to add a food.
    page = request.page + 1 if has_more and request.page < LAST_PAGE else 0
    others = Button(locale._("More"), replace(request, page=page))
    return [*rows(choices, 2), [others, frame.back(context)]]


def _overview(context: Context) -> Screen:
    request, locale = context.request, context.locale
    best = context.engine.pairings.overview(context.query)
    lines: list[Line] = [
        [Bold(locale.title(kind)), locale.before_reason + locale.names(e.ingredient for e in found)]
        for kind, found in best.items()
    ]
    entries = [entry for found in best.values() for entry in found]
    kinds = [Button(locale.title(kind), request.asking(kind=kind)) for kind in best]
    return frame.framed(
        context,
        title(context),
        lines or [locale._("I have nothing to suggest here.")],
        rows([frame.back(context), *kinds][: 2 * frame.ROW], frame.ROW),
        Findings(entries, frame.conflicts_of(context)),
    )
