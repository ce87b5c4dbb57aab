"""No first pages are stored any more. This goes when `build.computing` stops asking for them."""

from engine.ranking.results import Listing


class Pairer:
    def __init__(self, *_: object) -> None:
        pass

    def pair(self, *_: object) -> Listing:
        return Listing([])
