"""The generalisation bounds, one a file."""

from statlearn_core.theory.bounds.base import Bound
from statlearn_core.theory.bounds.consistent import Consistent
from statlearn_core.theory.bounds.devroye import Devroye
from statlearn_core.theory.bounds.hoeffding import Hoeffding
from statlearn_core.theory.bounds.hoeffding_one_sided import HoeffdingOneSided
from statlearn_core.theory.bounds.parrondo import Parrondo
from statlearn_core.theory.bounds.rademacher import Rademacher
from statlearn_core.theory.bounds.vapnik import Vapnik
from statlearn_core.theory.bounds.vc_consistent import VcConsistent
from statlearn_core.theory.bounds.vc_growth import VcGrowth

BOUNDS: dict[str, Bound] = {
    bound.id: bound
    for bound in (
        Consistent(),
        Hoeffding(),
        HoeffdingOneSided(),
        VcConsistent(),
        Vapnik(),
        VcGrowth(),
        Rademacher(),
        Parrondo(),
        Devroye(),
    )
}
