"""Replies of one line: refusals, confirmations and apologies."""

from collections.abc import Sequence

from bot.requests import Action, Request
from bot.views.screen import Button, Screen, shortened
from bot.views.voice import Voice
from engine.errors import MAX_CHARACTERS, MAX_INGREDIENTS

UNKNOWN_SHOWN = 5


def refusal(action: Action, voice: Voice) -> Screen:
    texts = {
        Action.NOT_TEXT: voice._("I can only read text. Send me the name of an ingredient."),
        Action.TOO_LONG: voice._("That is too long. The limit is {characters} characters."),
        Action.TOO_MANY: voice._("That is too many ingredients. The limit is {ingredients}."),
        Action.SLOW_DOWN: voice._("Slow down, please. I skipped some of those."),
    }
    limits = {"characters": voice.number(MAX_CHARACTERS), "ingredients": MAX_INGREDIENTS}
    return Screen([texts.get(action, voice._("That is for admins only.")).format(**limits)])


def storage_is_down(request: Request, voice: Voice) -> Screen:
    text = voice._("I can't reach saved diets and settings just now. Please try again shortly.")
    can_repeat = request.query.ingredients or request.query.diets or request.language
    return Screen([text], [[Button(voice._("Try again"), request)]] if can_repeat else [])


def forgotten(voice: Voice) -> Screen:
    return Screen([voice._("Done. I store nothing about you now, here or in any group.")])


def anonymous(voice: Voice) -> Screen:
    return Screen([voice._("I can't tell who you are here. Send me that in private.")])


def stale(voice: Voice) -> Screen:
    return Screen([voice._("That button is out of date. Please ask again.")])


def apology(voice: Voice) -> Screen:
    return Screen([voice._("Sorry, something went wrong on my side.")])


def already_reloading(voice: Voice) -> Screen:
    return Screen([voice._("A reload is already running.")])


def no_photos(voice: Voice) -> str:
    return voice._("I may not send pictures here, so this is the chart as a list.")


def nothing_matches(voice: Voice) -> str:
    """A button above an empty inline menu."""
    return voice._("No such ingredient. Tap for help")


def unrecognised(texts: Sequence[str], voice: Voice) -> str:
    quoted = [voice._("“{text}”").format(text=shortened(text)) for text in texts[:UNKNOWN_SHOWN]]
    quoted += ["…"] * (len(texts) > UNKNOWN_SHOWN)
    return voice._("Not recognised: {words}").format(words=", ".join(quoted))
