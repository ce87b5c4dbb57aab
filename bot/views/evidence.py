"""The answer to "why?"."""

from bot.views.locale import Locale
from bot.views.screen import Line, Link, bullet
from engine.evidence import Evidence


def evidence_lines(evidence: Evidence, locale: Locale) -> list[Line]:
    lines: list[Line] = [_in_recipes(evidence, locale), _in_chemistry(evidence, locale)]
    if evidence.aromas:
        notes = ", ".join(locale.label("aroma", note) for note in evidence.aromas)
        lines.append(locale._("Shared notes: {notes}.").format(notes=notes))
    if evidence.cuisines:
        cuisines = ", ".join(
            f"{locale.label('cuisine', cuisine)} ({locale.number(count)})"
            for cuisine, count in evidence.cuisines
        )
        lines.append(locale._("Most at home in: {cuisines}.").format(cuisines=cuisines))
    if evidence.dishes:
        lines += ["", locale._("Try it, from the Wikibooks Cookbook:")]
        lines += (bullet(Link(dish.title, dish.url)) for dish in evidence.dishes)
    return lines


def _in_recipes(evidence: Evidence, locale: Locale) -> str:
    count = evidence.together
    if not count:
        return locale._("A rare pair: none of my recipes has both.")
    if evidence.is_rare:
        text = locale.ngettext(
            "A rare pair: only {count} recipe has both.",
            "A rare pair: only {count} recipes have both.",
            count,
        )
    elif evidence.lift < 0.95:
        text = locale.ngettext(
            "Together in {count} recipe, less often than chance would give.",
            "Together in {count} recipes, less often than chance would give.",
            count,
        )
    else:
        text = locale.ngettext(
            "Together in {count} recipe, {times}× as often as chance would give.",
            "Together in {count} recipes, {times}× as often as chance would give.",
            count,
        )
    return text.format(count=locale.number(count), times=locale.times(evidence.lift))


def _in_chemistry(evidence: Evidence, locale: Locale) -> str:
    count = evidence.shared_compounds
    if count is None:
        text = locale._("Flavour chemistry unknown for: {names}.")
        return text.format(names=locale.names(evidence.unprofiled))
    if not count:
        return locale._("They share no known flavour compounds.")
    return locale.ngettext(
        "They share {count} flavour compound.", "They share {count} flavour compounds.", count
    ).format(count=locale.number(count))
