"""/taste: what a food is like, how to use it, its season, its partners and its stand-ins."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Place, Step
from bot.handlers import frame, questions
from bot.handlers.commands import season
from bot.handlers.context import Context, Picture, Reply
from bot.views import charts, notices, wording
from bot.views.locale import Locale
from bot.views.screen import Button, Line, Screen
from engine import Ingredient
from engine.knowledge.tastes import PLAIN_TEXTURES, TASTES, Profile

PARTNERS_NAMED = 6


def reply(context: Context) -> Screen:
    request, locale = context.request, context.locale
    if not request.query.ingredients:
        return questions.for_food(context)
    food, pairings = request.query.ingredients[0], context.engine.pairings
    profile, title = pairings.profile(food), wording.header("{name}", (food,), locale)
    partners = pairings.pair(replace(context.query, ingredients=(food,)), PARTNERS_NAMED).entries
    lines = (
        list(_described(profile, locale)) if profile else [locale._("I cannot say how it tastes.")]
    )
    if profile:
        lines += _in_the_kitchen(food, [entry.ingredient for entry in partners], context)
    findings = Findings(partners, frame.conflicts_of(context), taste=profile, is_a_reply=True)
    buttons = [
        Button(locale._("What goes with it"), request.turned_to(Action.PAIR)),
        Button(locale._("Stand-ins"), request.turned_to(Action.SWAP)),
    ]
    if profile and context.place is not Place.INLINE:
        buttons.append(
            Button(locale._("Chart"), replace(request.turned_to(Action.CHART), step=Step.OVERVIEW))
        )
    return frame.framed(context, title, lines, [buttons], findings)


def picture(context: Context) -> Reply:
    """Return the card's chart, or the card where there is nothing to draw."""
    card = reply(replace(context, request=context.request.turned_to(Action.TASTE)))
    if not (profile := card.findings.taste):
        return card
    locale = context.locale
    title = wording.header("{name}", context.query.ingredients[:1], locale)
    return Picture(
        charts.profile_chart(title, profile, locale),
        Screen(frame.framed(context, title, [], [], card.findings).lines, findings=card.findings),
        Screen([*card.lines, "", notices.no_photos(locale)], findings=card.findings),
    )


def _described(profile: Profile, locale: Locale) -> Iterator[Line]:
    present = sorted(filter(profile.level, TASTES), key=profile.level, reverse=True)
    if tastes := [f"{locale.label('quality', t)} {'●' * profile.level(t)}" for t in present]:
        yield locale._("Taste: {tastes}").format(tastes=", ".join(tastes))
    character = [locale.label("scent", aroma) for aroma in profile.aromas]
    if profile.texture not in PLAIN_TEXTURES:
        character.append(locale.label("texture", profile.texture))
    if character:
        # Translators: aromas and a texture follow, such as "citrus notes, crunch".
        yield locale._("Character: {notes}").format(notes=", ".join(character))
    strength = locale.label("strength", str(profile.strength))
    # Translators: how strong a flavour is. See the kind "strength" in labels/tastes.tsv.
    yield locale._("Strength: {strength}").format(strength=strength)
    if profile.use != "none":
        tip = locale.label("use", profile.use)
        yield locale._("To use: {tip}").format(tip=tip)
        # Translators: such as "Goes in: at the end".
        yield locale._("Goes in: {when}").format(when=locale.label("when", profile.when))


def _in_the_kitchen(food: Ingredient, partners: list[Ingredient], context: Context) -> list[Line]:
    locale = context.locale
    lines: list[Line] = []
    if months := context.engine.seasons.months(food, context.query.region):
        lines.append(locale._("In season: {months}").format(months=season.span(months, locale)))
    if partners:
        lines.append(locale._("Best with: {names}").format(names=locale.names(partners)))
    if stand_ins := frame.stand_ins_named(food, context):
        lines.append(locale._("Stand-ins: {names}").format(names=stand_ins))
    return ["", *lines] if lines else []
