"""/diet, /language and /forget."""

from bot.chat.packing import pack
from bot.chat.turn import Turn
from bot.requests import Action
from bot.storage.journal import Journal
from bot.storage.preferences import Party, Preferences
from bot.views import notices, pages
from bot.views.locale import Locale
from bot.views.screen import Screen


class Choices:
    def __init__(self, preferences: Preferences, journal: Journal) -> None:
        self._preferences = preferences
        self._journal = journal

    async def diet(self, turn: Turn) -> Screen:
        user_id, group_id = turn.origin.user_id, turn.origin.group_id
        saved, action, names = turn.saved, turn.request.action, turn.request.query.diets
        if names:
            if user_id is None:
                return notices.anonymous(turn.locale)
            if action is Action.DIET_TOGGLE:
                has_them = names <= (saved.own_at_table if group_id else saved.own)
                action = Action.DIET_OFF if has_them else Action.DIET
                # Noted first, so that the job does not toggle back if a crash repeats it.
                turn.job.packed = pack(turn.request._replace(action=action), turn.engine)
                await self._journal.amend(turn.job.key, turn.job.dump())
            if action is Action.DIET:
                await self._preferences.add_diets(user_id, group_id, names)
            else:
                await self._preferences.remove_diets(user_id, group_id, names)
            saved = await self._preferences.read(Party(user_id, group_id))
        chosen = saved.table if group_id else saved.own
        page = pages.diets(chosen, bool(group_id), turn.engine, turn.locale)
        # Only diets are saved, and nobody may think that "no tomato" was.
        query = turn.request.query
        foods = map(turn.locale.name, query.ingredients + query.excluded)
        if unsaved := [*turn.job.unknown, *foods]:
            return Screen(
                [notices.unrecognised(unsaved, turn.locale), "", *page.lines], page.buttons
            )
        return page

    async def language(self, turn: Turn) -> Screen:
        locale, chosen = turn.locale, turn.request.language
        if chosen:
            if turn.origin.user_id is None:
                return notices.anonymous(locale)
            await self._preferences.set_language(turn.origin.user_id, chosen)
            locale = Locale(turn.engine, chosen)
        return pages.languages(turn.engine, locale)

    async def forget(self, turn: Turn) -> Screen:
        if turn.origin.user_id is None:
            return notices.anonymous(turn.locale)
        await self._preferences.forget(turn.origin.user_id)
        return notices.forgotten(turn.locale)
