"""The repulsion of many dots at once, as the field of charges on a grid.

The dots lie on a ground of the opposite charge, which has the page's shape, so they spread over
that and no further. One cosine transform solves Poisson's equation, as in the placing of circuits
(Lu and others, "ePlace", 2015). A round costs the dots plus the cells.
"""

import numpy as np
from scipy.fft import dctn, idctn, next_fast_len

from linkgraph.indexed import Floats
from linkgraph.pictures.placement.geometry import Points

_CELLS_FOR_A_DOT = 1.5
_FEWEST_CELLS = 6_000
_MOST_CELLS = 200_000
# Between an ellipse, at 2, and a rectangle.
_SQUARENESS = 3.5
_SHARE_OF_THE_RECTANGLE = 0.908
_RIM = 1.15
# The ground of a still longer page would be thinner than a cell.
_LONGEST_STRIP = 100


class ChargeField:
    """The origin is in the middle, and a unit of area holds a unit of charge."""

    def __init__(self, charges: Floats, aspect: float) -> None:
        """`aspect` is the page's height over its width."""
        self._charges = charges
        aspect = float(np.clip(aspect, 1 / _LONGEST_STRIP, _LONGEST_STRIP))
        width = np.sqrt(charges.sum() / _SHARE_OF_THE_RECTANGLE / aspect)
        self.half = complex(width, width * aspect) / 2
        cells = np.clip(_CELLS_FOR_A_DOT * len(charges), _FEWEST_CELLS, _MOST_CELLS)
        step = _RIM * width * np.sqrt(aspect / cells)
        self._step = step
        columns, rows = (
            next_fast_len(max(int(2 * _RIM * half / step), 8))
            for half in (self.half.real, self.half.imag)
        )
        self._shape = rows, columns

        x, y = (step * (np.arange(count) - (count - 1) / 2) for count in (columns, rows))
        is_ground = self.reach(x[None] + 1j * y[:, None]) <= 1
        self._ground = np.where(is_ground, charges.sum() / is_ground.sum(), 0)
        across, down = (2 - 2 * np.cos(np.pi * np.arange(n) / n) for n in (columns, rows))
        self._eigenvalues = across[None] + down[:, None]
        self._eigenvalues[0, 0] = np.inf

    def reach(self, points: Points) -> Floats:
        """How far out points lie: 0 in the middle, and 1 at the edge of the ground."""
        across, down = np.abs(points.real) / self.half.real, np.abs(points.imag) / self.half.imag
        reach: Floats = (across**_SQUARENESS + down**_SQUARENESS) ** (1 / _SQUARENESS)
        return reach

    def push(self, points: Points) -> Points:
        rows, columns = self._shape
        x = (points.real / self._step + (columns - 1) / 2).clip(0, columns - 1.001)
        y = (points.imag / self._step + (rows - 1) / 2).clip(0, rows - 1.001)
        column, row = x.astype(np.intp), y.astype(np.intp)
        right = x - column
        below = y - row
        cell = row * columns + column
        corners = [
            (cell, (1 - right) * (1 - below)),
            (cell + 1, right * (1 - below)),
            (cell + columns, (1 - right) * below),
            (cell + columns + 1, right * below),
        ]

        charge = -self._ground.ravel()
        for cells, shares in corners:
            charge += np.bincount(cells, shares * self._charges, rows * columns)
        potential = idctn(dctn(charge.reshape(self._shape)) / self._eigenvalues)
        down, across = np.gradient(potential, self._step)
        slopes = (across + 1j * down).ravel()
        pushes: Points = -np.sum([slopes[cells] * shares for cells, shares in corners], axis=0)
        return pushes
