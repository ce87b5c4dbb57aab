"""What a sentence asks about, and what narrows it."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.query import Course, Intent, Query, Reading
from engine.reader.intents import TRAITS, Gives, Traits
from engine.reader.names.remarks import MAX_SUGGESTIONS
from engine.reader.ordering import distinct
from engine.reader.sentences.mentions import Mention, Mentions
from engine.reader.sentences.roles import RULING_OUT, Role
from engine.reader.sentences.spans import Span

_NO_KINDS = frozenset({"prepared food", "side dish"})
_KINDS_OF_DRINK = frozenset({"cocktail", "punch", "smoothie", "milkshake", "lemonade", "hot drink"})


def with_subjects(
    stated: Reading, spans: Sequence[Span], mentions: Mentions, intent: Intent
) -> Reading:
    """Add the foods, the dish and the contexts to a reading that holds the restrictions."""
    traits = TRAITS[intent]
    wanted = [mentions.food(s, _means_dish(traits)) for s in spans if s.role is Role.WANTED]
    # With the food to be replaced named apart, "mayonnaise" is the dish that it is for.
    for_dishes = replace(traits, prefers_dish=True) if traits.takes_lacking and wanted else traits
    dishes = [mentions.dish(s, for_dishes) for s in spans if s.role is Role.DISH]
    if any(mention.foods for mention in wanted):  # a pizza is a food alone, and a kind beside one
        dishes = [Mention(contexts={"dish": m.as_kind}) if m.as_kind else m for m in dishes]
    subjects = [*wanted, *dishes]
    # A stand-in is for the food that is lacking, whatever else its dish holds.
    named = wanted if traits.takes_lacking and wanted else subjects
    foods = distinct(food for mention in named for food in mention.foods)
    if traits.takes_lacking and len(foods) > 1:  # "the sauce" is what it is for
        foods = tuple(food for food in foods if food is foods[0] or not food.is_group)
    kinds = [f for f in foods_of(spans, {Role.KIND}, mentions) if f.name not in _NO_KINDS]
    kind = next((food for food in kinds if food.kinds or food.is_group), None)
    query = stated.query
    if traits.gives is Gives.ADVICE and not traits.takes_lacking:
        ruled_out = foods_of(spans, RULING_OUT, mentions)
        foods = tuple(food for food in foods if food not in ruled_out)
        # A wanted bell pepper settles which "pepper" is ruled out, but no allergy gives way.
        settled = set(foods) - set(stated.lasting.excluded) if ruled_out else set()
        query = replace(query, excluded=tuple(f for f in query.excluded if f not in settled))
    query = replace(
        _with_contexts(query, _contexts(spans, subjects, mentions, kind), intent),
        ingredients=foods,
        kind=kind,
        dish=next((m.dish for m in subjects if m.dish and (traits.takes_dish or not foods)), None),
        proposed=_proposed(spans, mentions, foods),
    )
    if traits.gives in (Gives.REFUSAL, Gives.TALK):
        return replace(stated, query=query, intent=intent)
    guessed = next((at for at, mention in enumerate(subjects) if mention.guesses), None)
    asides = foods_of([span for span in spans if span.is_marked], {Role.ASIDE}, mentions)
    return replace(
        stated,
        query=query,
        intent=intent,
        unknown=distinct((*stated.unknown, *(mention.unknown for mention in subjects))),
        suggestions=() if guessed is None else subjects[guessed].guesses[:MAX_SUGGESTIONS],
        suggested_at=guessed,
        left_out=tuple(food for food in asides if food not in foods),
    )


def foods_of(
    spans: Sequence[Span], roles: Collection[Role], mentions: Mentions
) -> tuple[Ingredient, ...]:
    return distinct(food for s in spans if s.role in roles for food in mentions.food(s).foods)


def _proposed(
    spans: Sequence[Span], mentions: Mentions, foods: Sequence[Ingredient]
) -> Ingredient | None:
    """In "fresh yeast as dry" the proposal names no food, as it is the same one in another form."""
    if all(span.role is not Role.PROPOSED for span in spans):
        return None
    is_other_form = any(mentions.names_state(s) for s in spans if s.role is Role.PROPOSED)
    return next(
        iter((*foods_of(spans, {Role.PROPOSED}, mentions), *foods[: int(is_other_form)])), None
    )


def _means_dish(traits: Traits) -> bool:
    """Say whether a food's span that also names a dish is taken for the dish."""
    return traits.takes_dish and not traits.takes_lacking


def _contexts(
    spans: Sequence[Span], subjects: Sequence[Mention], mentions: Mentions, kind: Ingredient | None
) -> dict[str, str]:
    """Of two for one field, the first holds. A kind of answer is no kind of dish."""
    roles = {Role.CONTEXT} if kind else {Role.CONTEXT, Role.KIND}
    found = [*(mentions.context(span) for span in spans if span.role in roles), *subjects]
    return {field: key for each in reversed(found) for field, key in each.contexts.items()}


def _with_contexts(query: Query, contexts: dict[str, str], intent: Intent) -> Query:
    course = contexts.get("course") or ("drink" if contexts.get("dish") in _KINDS_OF_DRINK else "")
    return replace(
        query,
        cuisine=contexts.get("cuisine"),
        course=Course(course) if course else None,
        dish_kind=contexts.get("dish"),
        season=contexts.get("season"),
        purpose=contexts.get("purpose") if intent is Intent.SWAP else None,
    )
