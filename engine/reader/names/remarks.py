"""How much is told of the words that were not understood."""

from engine.reader.names.matching import Matcher

MAX_UNKNOWN = 20
MAX_SUGGESTIONS = 3
SHORTEST_REPORTED = 3  # letters


def is_worth_reporting(word: str, matcher: Matcher) -> bool:
    """A fragment, or another language's "of", is nothing that a person could mend."""
    if len(word) < SHORTEST_REPORTED:
        return False
    homes = (book for book in matcher.books if book.code in matcher.use(word).native)
    return not any((hit := book.cues.of_word(word)) and hit.is_listed for book in homes)
