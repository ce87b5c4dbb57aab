"""/start, and the one line that small talk, an emergency or a question that is not ours gets."""

from bot.core.commands import Action
from bot.core.findings import IN_WORDS, NOTHING
from bot.core.request import Request, SmallTalk
from bot.handlers import frame, questions
from bot.handlers.context import Context
from bot.views import notices, pages
from bot.views.locale import Locale
from bot.views.screen import Bold, Button, Line, Screen

FOODS_OFFERED = 2


def reply(context: Context) -> Screen:
    locale = context.locale
    match context.request.small_talk:
        case None:
            buttons = questions.examples(Request(Action.PAIR), context)
            buttons.append([Button(locale._("Diets and allergies"), Request(Action.DIET))])
            return Screen(pages.welcome(locale), buttons, findings=IN_WORDS)
        case SmallTalk.THANKS:
            season = Button(locale._("What is in season"), Request(Action.SEASON))
            line = locale._("Enjoy your meal. Ask again whenever you like.")
            return Screen([line], [[season]], findings=IN_WORDS)
        case SmallTalk.EMERGENCY:
            return Screen(_emergency(locale), findings=IN_WORDS)
        case topic:
            return _declined(topic, context)


def _emergency(locale: Locale) -> list[Line]:
    return [
        Bold("🚨 " + locale._("Call your emergency number now, such as 112 or 911.")),
        locale._(
            "For an allergic reaction, use adrenaline (an EpiPen) at once if it is prescribed."
        ),
        locale._("For a suspected poisoning, do not cause vomiting. For an animal, call a vet."),
    ]


def _declined(topic: SmallTalk, context: Context) -> Screen:
    """Say so, and offer what we can do with the foods that were named."""
    request, locale = context.request, context.locale
    foods = request.query.ingredients
    lines = [*frame.cautions(foods, context), _apology(topic, locale)]
    if topic is SmallTalk.OTHER:
        lines[:0] = notices.remarks(request.remarks, locale)
    # Translators: a button. The name is not inflected.
    label = locale._("What goes with {name}")
    buttons = [
        Button(label.format(name=locale.name(food)), Request(Action.PAIR).adding(food))
        for food in foods[:FOODS_OFFERED]
    ]
    rows = [[button] for button in buttons] or [
        *questions.examples(Request(Action.PAIR), context),
        [Button(locale._("How to ask"), Request(Action.HELP))],
    ]
    return Screen(lines, rows, findings=NOTHING)


def _apology(topic: SmallTalk, locale: Locale) -> str:
    match topic:
        case SmallTalk.STORAGE:
            return locale._("I can't advise on storage or food safety.")
        case SmallTalk.NUTRITION:
            return locale._("I can't advise on nutrition or health.")
        case SmallTalk.TECHNIQUE:
            return locale._("I can't advise on equipment, technique or cooking times.")
        case SmallTalk.SHOPPING:
            return locale._("I know nothing of prices, shops or restaurants.")
        case SmallTalk.PET:
            return locale._(
                "I can't advise on food for animals, as much of ours harms them. Ask a vet."
            )
        case SmallTalk.LINK:
            return locale._("I don't open links. Paste the recipe's ingredients instead.")
        case _:
            return locale._(
                "I can tell you what goes with a food, what to cook, or what to use instead."
            )
