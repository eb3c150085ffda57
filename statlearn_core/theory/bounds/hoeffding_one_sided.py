"""|H| exp(−2nε²) ≤ δ."""

from statlearn_core.theory.bounds.hoeffding import Hoeffding


class HoeffdingOneSided(Hoeffding):
    id = "hoeffding_one_sided"
    sides = 1
