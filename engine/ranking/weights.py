"""The weights that apply when a list is asked for. docs/method.md explains them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # What a written partner gains, as a share of the mean of the food's five best ratings.
    headline: float = 0.7
    headline_if_unknown: float = 1.0  # more, as trust in the food's own recipes falls to 0
    headline_inherited: float = 0.6  # what is left of it where the row is a family's
    headline_decay: float = 0.93  # for each place in its row
    headline_common: float = 0.3  # the power by which it falls for a partner in many recipes
    find: float = 0.05
    batter: float = 0.3  # what is left of egg, butter and milk in the sweet course
    # The forward pass.
    forward: float = 0.1
    least_likeness: float = 0.77
    likeness_decay: float = 0.5  # for each nearer look-alike of the same partner
    twins: float = 0.93  # the likeness from which two foods are the same thing to a cook
    compounds: float = 0.2  # the share of a likeness that they decide, where both are known
    # Several foods, and contexts.
    floor: float = 0.02  # what a partner is worth to a food that has no rating for it
    common_among_several: float = 0.4  # how much of `headline_common` applies to their mean
    lean: float = 0.3  # the share of a score that comes from a cuisine only leaned to
    signature: float = 1.3  # the least fit of a food that a cuisine is written to have
    hallmark: float = 0.9  # what the first of them may gain, as a share of the best score
    hallmark_decay: float = 0.95  # for each place in its row
    hallmark_floor: float = 0.06  # how far one counts as suiting a food that has no rating for it
    foreign: float = 0.25  # what is left of any other food's score in that cuisine
    # Surprises.
    usual: int = 20  # a surprise lies outside this many usual answers
    support: float = 0.65  # the power of its usual rating
    surprise_find: float = 0.7
    surprise_kind: float = 0.5  # what is left of a mere kind of a food, such as lamb shank
    surprise_forward: float = 0.6


WEIGHTS = Weights()
