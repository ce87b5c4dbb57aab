"""Replies of one line: refusals, confirmations and apologies."""

from collections.abc import Sequence
from typing import assert_never

from bot.core.request import Refusal, Remarks, Request
from bot.core.saved import MAX_EXCLUSIONS
from bot.views import wording
from bot.views.locale import Locale
from bot.views.screen import Button, Screen, shortened
from engine import MAX_AT_HAND, MAX_CHARACTERS, MAX_INGREDIENTS, Query

UNKNOWN_SHOWN = 5
LEFT_OUT_SHOWN = 20


def refusal(why: Refusal, locale: Locale) -> Screen:
    return Screen([_refusal(why, locale)])


def _refusal(why: Refusal, locale: Locale) -> str:
    match why:
        case Refusal.NOT_TEXT:
            return locale._("I can only read text. Send me the name of an ingredient.")
        case Refusal.TOO_LONG:
            text = locale._("That is too long. The limit is {characters} characters.")
            return text.format(characters=locale.number(MAX_CHARACTERS))
        case Refusal.TOO_MANY | Refusal.TOO_MANY_TO_COOK:
            text = locale._("That is too many ingredients. The limit is {ingredients}.")
            return text.format(
                ingredients=MAX_INGREDIENTS if why is Refusal.TOO_MANY else MAX_AT_HAND
            )
        case Refusal.SLOW_DOWN:
            return locale._("Slow down, please. I skipped some of those.")
        case Refusal.STALE:
            return locale._("That button is out of date. Please ask again.")
        case Refusal.FAULT:
            return locale._("Sorry, something went wrong on my side.")
        case Refusal.STORAGE_IS_DOWN:
            return locale._(
                "I can't reach saved diets and settings just now. Please try again shortly."
            )
        case Refusal.OPERATORS_ONLY:
            return locale._("That is for admins only.")
        case Refusal.GROUP_ADMINS_ONLY:
            return locale._("Only this group's admins can do that.")
        case Refusal.ANONYMOUS:
            return locale._("I can't tell who you are here. Send me that in private.")
        case Refusal.PRIVATE_ONLY:
            return locale._("Your pantry is private. Send me that in a private chat.")
        case Refusal.CHAT_ONLY:
            return locale._("Settings are changed in a chat with the bot.")
        case Refusal.PANTRY_IS_FULL:
            text = locale._("Nothing was saved: a pantry holds {count} foods at most.")
            return text.format(count=MAX_AT_HAND)
        case Refusal.TOO_MANY_EXCLUSIONS:
            text = locale._("Nothing was saved: you can rule out {count} foods at most.")
            return text.format(count=MAX_EXCLUSIONS)
        case Refusal.ASKER_ONLY:
            return locale._("That button is for the person who asked.")
        case _:
            assert_never(why)


def storage_is_down(again: Request | None, locale: Locale) -> Screen:
    buttons = [[Button(locale._("Try again"), again)]] if again else []
    return Screen([_refusal(Refusal.STORAGE_IS_DOWN, locale)], buttons)


def too_many_exclusions(locale: Locale) -> str:
    return locale._("You can rule out {count} foods at most: see /diet.").format(
        count=MAX_EXCLUSIONS
    )


def lost_food(locale: Locale) -> str:
    return "⚠️ " + locale._(
        "A food that was ruled out has been renamed or removed, so I cannot filter for it. "
        "Rule it out again with /diet."
    )


def forgotten(locale: Locale) -> Screen:
    return Screen([locale._("Done. I store nothing about you now, here or in any group.")])


def already_reloading(locale: Locale) -> Screen:
    return Screen([locale._("A reload is already running.")])


def no_photos(locale: Locale) -> str:
    return locale._("I may not send pictures here, so this is the chart as a list.")


def nothing_matches(locale: Locale) -> str:
    """A button above an empty inline menu."""
    return locale._("No such ingredient. Tap for help")


def read_the_label(locale: Locale) -> str:
    return locale._("Recipes and products vary, so do read the label.")


def nothing_ruled_out(by: Query, locale: Locale) -> str:
    # Translators: it must not read as a promise that the food is safe.
    text = locale._(
        "You asked for: {restrictions}. In its usual ingredients I see nothing against that."
    )
    return text.format(restrictions=wording.restrictions(by, locale))


def cannot_vouch(locale: Locale) -> str:
    return "⚠️ " + locale._("I can't vouch for all that is in it, so check it yourself.")


def remarks(said: Remarks, locale: Locale) -> list[str]:
    lines = [unrecognised(said.unknown, locale)] if said.unknown else []
    if said.has_unread_restriction:
        text = locale._("I did not understand all that must be left out, so check this yourself.")
        lines.append("⚠️ " + text)
    if said.left_out:
        # Translators: understood, but not part of this question. It must not read as "excluded".
        text = locale._("Not used for this answer: {names}")
        lines.append(text.format(names=locale.names(said.left_out[:LEFT_OUT_SHOWN])))
    if said.suggestions:
        lines.append(
            locale._("Did you mean: {names}?").format(names=locale.names(said.suggestions))
        )
    return lines


def unrecognised(texts: Sequence[str], locale: Locale) -> str:
    quoted = [locale._("“{text}”").format(text=shortened(text)) for text in texts[:UNKNOWN_SHOWN]]
    if len(texts) > UNKNOWN_SHOWN:
        quoted.append("…")
    return locale._("Not recognised: {words}").format(words=", ".join(quoted))
