"""The mathematics of StatLearn: arrays in, frozen results out.

Only the names in a module's ``__all__`` are public. The rest serves the app and may change.
"""

from statlearn_core.arrays import InputError

__all__ = ["InputError"]
__version__ = "0.1.0"
