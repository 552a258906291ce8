"""How each coefficient moves the fit, and whether the data can tell those effects apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fuzzylang.regression.columns import support
from fuzzylang.regression.cuts.trials import Trials, crisp
from fuzzylang.solvers.marquardt import linearise
from fuzzylang.solvers.triangles import first_dependence
from fuzzylang.values.arrays import Floats


class Effects(NamedTuple):
    units: Floats  # for each coefficient, the shift that moves the fit by the response's own size
    triangle: Floats  # its columns have the same angles between them as the coefficients' effects

    def dependent(self, share: float) -> list[int]:
        sizes = np.linalg.norm(self.triangle, axis=0)
        return first_dependence(self.triangle / np.where(sizes > 0, share * sizes, 1))


def effects_at(trials: Trials, point: Floats) -> Effects:
    """By central differences that move the fit by a millionth, which neither rounds away nor curves."""

    def changes(points: Floats) -> Iterator[Floats]:
        mirrored = np.concatenate([points, point - (points - point)])
        for _, block in trials.blocks(mirrored, crisp, lambda fitted: np.array(support(fitted))):
            ahead, behind = block.reshape(2, len(points), -1) / trials.scale
            # At the edge of the domain, the one side that has values must do.
            one_sided = np.where(np.isnan(ahead), behind[-1] - behind, ahead - ahead[-1])
            yield np.where(np.isnan(ahead - behind), one_sided, (ahead - behind) / 2)

    steps = 1e-6 * np.where(point == 0, 1, np.abs(point))
    was_still, is_flat = np.zeros((2, len(point)), dtype=bool)
    for _ in range(6):
        triangle = linearise(changes, point[None], steps)[1][0, :-1, :-1] * steps
        moved = np.linalg.norm(triangle, axis=0) / np.sqrt(2 * len(trials.curve.rows))
        # A step grows at most 1e8 times, so only a threshold takes the fit from rounding to a large move.
        is_flat, was_still = is_flat | (was_still & (moved > 1e-7)), moved == 0
        triangle[:, is_flat] = 0
        ratios = 1e-6 / np.maximum(moved, 1e-14)
        if ((ratios > 1e-2) & (ratios < 10)).all():
            break
        steps = np.maximum(steps * ratios, 1e-13 * np.abs(point))
    else:
        ratios = np.ones_like(steps)
    return Effects(np.where(moved > 0, 1e6 * steps * ratios, np.abs(point) + (point == 0)), triangle)
