"""The table of regression methods. Messages offer them in this order."""

from fuzzylang.library.regression.method import Family, Method
from fuzzylang.regression import ols
from fuzzylang.regression.classical import flar, fuzzy_linear, tanaka
from fuzzylang.regression.classical.diamond import diamond
from fuzzylang.regression.classical.lee_tanaka import lee_tanaka
from fuzzylang.regression.cuts import linear as cuts
from fuzzylang.regression.cuts.anneal import anneal
from fuzzylang.regression.cuts.cutls import cutls
from fuzzylang.regression.distance import methods as distance
from fuzzylang.regression.interval import center, center_range, minmax, overlap
from fuzzylang.values.tnorms import DRASTIC, MIN

DEFAULTS = {"number": "ols", "interval": "ccrm", "grey": "ccrm", "fuzzy": "D2", "ifn": "D2"}
NONLINEAR_DEFAULT = "cutls"

_BOUNDED = ("interval", "grey")
_DISTANCE = Family(cuts.predict, ("fuzzy", "ifn"), DRASTIC, (DRASTIC, MIN))
_CUTS = Family(cuts.predict, (*_BOUNDED, "fuzzy", "ifn"), MIN, nonlinear=True)
_CLASSICAL = Family(fuzzy_linear.predict, ("fuzzy",), MIN, (MIN,))
_TANAKA = _CLASSICAL._replace(responses=(*_BOUNDED, "fuzzy"))
_LEE_TANAKA = _CLASSICAL._replace(responses=())
_RANGE = Family(center_range.predict, _BOUNDED, parts=("center", "radius"))
_CONSTRAINED = _RANGE._replace(constrained=True)
_JOINT = _CONSTRAINED._replace(predict=center_range.predict_jointly, joint=True)
_CENTER = Family(center.predict, _BOUNDED)
_ENDS = Family(minmax.predict, _BOUNDED, parts=("lo", "hi"))
_CRISP = Family(ols.predict, ())

_DISTANCES = "the sum of the distances"
_CUT_ERROR = "the weighted squared error of the cuts"
_RANGE_ERROR = "the squared error of the centers and radii"
_ABSOLUTE_ERROR = "the absolute error of the centers and spreads"
_CORNER_ERROR = "the squared error of the centers and ends"
_ERROR_AND_SPREADS = "the squared error plus the spreads"

_DATA = "d = table(x = 1:5, y = {8, 6.4, 9.5, 13.5, 13}, s = {1.8, 2.2, 2.6, 2.6, 2.4})\nregress "
_ON_NUMBERS = _DATA + "y ~ x from d using "
_ON_FUZZY = _DATA + "fuzzy(y; s) ~ x from d using "
_ON_IFNS = _DATA + "ifn(y; s; 1.5 * s) ~ fuzzy(x; 0.2) from d using "
_ON_CURVE = _DATA + "fuzzy(y; s) ~ A * exp(B * x) fitting A, B from d using "
_ON_INTERVALS = (
    'd = load("data/patients.csv")\nregress [pulse_lo, pulse_hi] ~ [systolic_lo, systolic_hi] from d using '
)

_TABLE = (
    Method("D2", distance.d2, _DISTANCE, _DISTANCES, _ON_IFNS + "D2"),
    Method("D1", distance.d1, _DISTANCE, _DISTANCES, _ON_FUZZY + "D1 under min"),
    Method("D3", distance.d3, _DISTANCE, _DISTANCES, _ON_IFNS + "D3(levels = 5)"),
    Method("ccrm", center_range.ccrm, _CONSTRAINED, _RANGE_ERROR, _ON_INTERVALS + "ccrm"),
    Method("crm", center_range.crm, _RANGE, _RANGE_ERROR, _ON_INTERVALS + "crm"),
    Method("cm", center.cm, _CENTER, "the squared error of the centers", _ON_INTERVALS + "cm"),
    Method("minmax", minmax.minmax, _ENDS, "the squared error of both ends", _ON_INTERVALS + "minmax"),
    Method("overlap", overlap.overlap, _CONSTRAINED, _RANGE_ERROR, _ON_INTERVALS + "overlap"),
    Method("ccrjm", overlap.ccrjm, _JOINT, _RANGE_ERROR, _ON_INTERVALS + "ccrjm"),
    Method("cutls", cutls, _CUTS, _CUT_ERROR, _ON_CURVE + "cutls"),
    Method("anneal", anneal, _CUTS, _CUT_ERROR, _ON_FUZZY + "anneal(seed = 1)"),
    Method("tanaka", tanaka.tanaka, _TANAKA, "the sum of the fitted spreads", _ON_FUZZY + "tanaka(h = 0.5)"),
    Method("flar", flar.flar, _CLASSICAL, _ABSOLUTE_ERROR, _ON_FUZZY + "flar"),
    Method("diamond", diamond, _CLASSICAL, _CORNER_ERROR, _ON_FUZZY + "diamond"),
    Method("ols", ols.ols, _CRISP, "the squared error", _ON_NUMBERS + "ols"),
    Method("lee_tanaka", lee_tanaka, _LEE_TANAKA, _ERROR_AND_SPREADS, _ON_NUMBERS + "lee_tanaka"),
)
METHODS = {method.name: method for method in _TABLE}
