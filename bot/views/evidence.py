"""The answer to "why?"."""

from bot.views.screen import Line, Link, bullet
from bot.views.voice import Voice
from engine.evidence import Evidence


def evidence_lines(evidence: Evidence, voice: Voice) -> list[Line]:
    lines: list[Line] = [_in_recipes(evidence, voice), _in_chemistry(evidence, voice)]
    if evidence.aromas:
        notes = ", ".join(voice.label("aroma", note) for note in evidence.aromas)
        lines.append(voice._("Shared notes: {notes}.").format(notes=notes))
    if evidence.cuisines:
        cuisines = ", ".join(
            f"{voice.label('cuisine', cuisine)} ({voice.number(count)})"
            for cuisine, count in evidence.cuisines
        )
        lines.append(voice._("Most at home in: {cuisines}.").format(cuisines=cuisines))
    if evidence.dishes:
        lines += ["", voice._("Try it, from the Wikibooks Cookbook:")]
        lines += (bullet(Link(dish.title, dish.url)) for dish in evidence.dishes)
    return lines


def _in_recipes(evidence: Evidence, voice: Voice) -> str:
    count = evidence.together
    if not count:
        return voice._("A rare pair: none of my recipes has both.")
    if evidence.is_rare:
        text = voice.ngettext(
            "A rare pair: only {count} recipe has both.",
            "A rare pair: only {count} recipes have both.",
            count,
        )
    elif evidence.lift < 0.95:
        text = voice.ngettext(
            "Together in {count} recipe, less often than chance would give.",
            "Together in {count} recipes, less often than chance would give.",
            count,
        )
    else:
        text = voice.ngettext(
            "Together in {count} recipe, {times}× as often as chance would give.",
            "Together in {count} recipes, {times}× as often as chance would give.",
            count,
        )
    return text.format(count=voice.number(count), times=voice.times(evidence.lift))


def _in_chemistry(evidence: Evidence, voice: Voice) -> str:
    count = evidence.shared_compounds
    if count is None:
        text = voice._("Flavour chemistry unknown for: {names}.")
        return text.format(names=voice.names(evidence.unprofiled))
    if not count:
        return voice._("They share no known flavour compounds.")
    return voice.ngettext(
        "They share {count} flavour compound.", "They share {count} flavour compounds.", count
    ).format(count=voice.number(count))
