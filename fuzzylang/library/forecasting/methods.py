"""The table of forecasting methods. Each function takes the options and gives a `Method`."""

from fuzzylang.forecasting.auto import auto
from fuzzylang.forecasting.baselines import drift, naive
from fuzzylang.forecasting.fts.methods import fts
from fuzzylang.forecasting.grey.methods import dgm, fgm, gm, ndgm, ngbm, ngm, verhulst
from fuzzylang.library.declaration import Declaration

DEFAULT = "auto"

_ON_NUMBERS = "forecast {174, 179, 183, 189, 207, 234, 220.5, 256} ahead 2 with "
_ON_CARGO = 'forecast grey(lower, upper) from load("data/cargo.csv") along year ahead 2 with '
_ON_ENROLMENTS = 'forecast students from load("data/enrolments.csv") along year with '

_TABLE = (
    Declaration("auto", auto, _ON_ENROLMENTS + "auto"),
    Declaration("ngm", ngm, _ON_CARGO + "ngm"),
    Declaration("gm", gm, _ON_NUMBERS + "gm(window = 6)"),
    Declaration("dgm", dgm, _ON_NUMBERS + "dgm"),
    Declaration("ndgm", ndgm, _ON_CARGO + "ndgm"),
    Declaration("verhulst", verhulst, "forecast {23, 43, 59, 71, 84, 93, 100, 105} ahead 3 with verhulst"),
    Declaration("ngbm", ngbm, _ON_NUMBERS + "ngbm(power = 0.2)"),
    Declaration("fgm", fgm, _ON_NUMBERS + "fgm"),
    Declaration("fts", fts, _ON_ENROLMENTS + "fts(universe = [13000, 20000], difference = false)"),
    Declaration("naive", naive, _ON_NUMBERS + "naive"),
    Declaration("drift", drift, _ON_NUMBERS + "drift"),
)
METHODS = {method.name: method for method in _TABLE}
