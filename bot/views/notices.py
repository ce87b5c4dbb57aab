"""Replies of one line: refusals, confirmations and apologies."""

from collections.abc import Sequence

from bot.requests import Action, Request
from bot.views.locale import Locale
from bot.views.screen import Button, Screen, shortened
from engine.errors import MAX_CHARACTERS, MAX_INGREDIENTS

UNKNOWN_SHOWN = 5


def refusal(action: Action, locale: Locale) -> Screen:
    texts = {
        Action.NOT_TEXT: locale._("I can only read text. Send me the name of an ingredient."),
        Action.TOO_LONG: locale._("That is too long. The limit is {characters} characters."),
        Action.TOO_MANY: locale._("That is too many ingredients. The limit is {ingredients}."),
        Action.SLOW_DOWN: locale._("Slow down, please. I skipped some of those."),
    }
    limits = {"characters": locale.number(MAX_CHARACTERS), "ingredients": MAX_INGREDIENTS}
    return Screen([texts.get(action, locale._("That is for admins only.")).format(**limits)])


def storage_is_down(request: Request, locale: Locale) -> Screen:
    text = locale._("I can't reach saved diets and settings just now. Please try again shortly.")
    can_repeat = request.query.ingredients or request.query.diets or request.language
    return Screen([text], [[Button(locale._("Try again"), request)]] if can_repeat else [])


def forgotten(locale: Locale) -> Screen:
    return Screen([locale._("Done. I store nothing about you now, here or in any group.")])


def anonymous(locale: Locale) -> Screen:
    return Screen([locale._("I can't tell who you are here. Send me that in private.")])


def stale(locale: Locale) -> Screen:
    return Screen([locale._("That button is out of date. Please ask again.")])


def apology(locale: Locale) -> Screen:
    return Screen([locale._("Sorry, something went wrong on my side.")])


def already_reloading(locale: Locale) -> Screen:
    return Screen([locale._("A reload is already running.")])


def no_photos(locale: Locale) -> str:
    return locale._("I may not send pictures here, so this is the chart as a list.")


def nothing_matches(locale: Locale) -> str:
    """A button above an empty inline menu."""
    return locale._("No such ingredient. Tap for help")


def unrecognised(texts: Sequence[str], locale: Locale) -> str:
    quoted = [locale._("“{text}”").format(text=shortened(text)) for text in texts[:UNKNOWN_SHOWN]]
    quoted += ["…"] * (len(texts) > UNKNOWN_SHOWN)
    return locale._("Not recognised: {words}").format(words=", ".join(quoted))
