"""An interval, with a handle at each end."""

from statlearn_app.labs.shattering.classes.axis import IN_A_ROW, OnAxis


class Shown(OnAxis):
    title, noun = "intervals of x₁", "interval"
    shattered = ((-1, 1), (2, 2))
    argument = f"{IN_A_ROW} + − +. An interval that holds both ends holds the middle."
    shortfall = "that takes two intervals"
    start = ((-0.5, -0.4), (0.5, -0.4))
