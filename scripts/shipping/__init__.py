"""The parts of scripts/bundle.py."""

from pathlib import Path

from statlearn_core import __version__

ROOT = Path(__file__).resolve().parents[2]
BUNDLED = ROOT / "scripts" / "bundled"
LESSON = ROOT / "tests" / "lessons" / "version-2" / "pac-learning.statlearn"


def workshop(system: str) -> Path:
    """Where the app is built for that value of `sys.platform`."""
    return ROOT / "build" / system


def download(ending: str) -> Path:
    (ROOT / "dist").mkdir(exist_ok=True)
    return ROOT / "dist" / f"StatLearn-{__version__}-{ending}"
