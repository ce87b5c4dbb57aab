"""The faults that a caller is expected to show to a person."""

MAX_CHARACTERS = 4096
MAX_INGREDIENTS = 20
MAX_AT_HAND = 200  # foods to cook from, or to put into a pantry


class DataError(Exception):
    """A data file is missing, broken or ambiguous. The message names the file and the cause."""


class LimitError(Exception):
    """A query is past a stated limit."""


class TooLongError(LimitError):
    def __init__(self) -> None:
        super().__init__(f"A query holds at most {MAX_CHARACTERS} characters.")


class TooManyIngredientsError(LimitError):
    def __init__(self, limit: int = MAX_INGREDIENTS) -> None:
        super().__init__(f"A query holds at most {limit} ingredients.")
        self.limit = limit
