"""How a food, a dish or a label stands with a restriction. Every screen asks here."""

from engine.resources import Resources


class Standings:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources

    def prepare(self) -> None:
        """Read every table now, so that no user waits for one."""
