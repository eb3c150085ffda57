"""Gathers the licence of everything that PyInstaller put into the bundle."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import ziafont

HERE = Path(__file__).resolve().parent

_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_KEPT_HERE = {"pyside6_essentials", "shiboken6", "latex2mathml"}  # their wheels bring no text
_FONTS = {"ziafont": "DejaVuSans.ttf", "ziamath": "STIXTwoMath-Regular.ttf"}


def gather(sources: Iterable[Path], target: Path) -> None:
    """`sources` are the files that were bundled, where they came from."""
    shutil.copytree(HERE / "bundled" / "licences", target)
    remaining = {path.resolve() for path in sources}
    _python_packages(remaining, target)
    _system_libraries([path for path in remaining if ".so" in path.name], target / "system")
    _python(target)
    _fonts(target)
    shutil.copy(HERE.parent / "resources" / "samples" / "CREDITS.txt", target / "iris.txt")


def _python_packages(sources: set[Path], target: Path) -> None:
    for package in importlib.metadata.distributions():
        name = package.name.lower().replace("-", "_")
        own = {Path(str(file.locate())).resolve(): file for file in package.files or ()}
        if name == "statlearn" or sources.isdisjoint(own):
            continue
        sources -= own.keys()
        notices = [
            f for f in own.values() if f.parts[0].endswith("-info") and _NOTICE.search(str(f))
        ]
        if not notices and name not in _KEPT_HERE:
            sys.exit(f"{package.name} is bundled without a licence. Add it to scripts/bundled.")
        for notice in notices:
            parts = [part for part in notice.parts[1:] if part != "licenses"]
            copy = target / f"{name}-{package.version}" / "-".join(parts)
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(notice.read_binary())


def _system_libraries(libraries: list[Path], target: Path) -> None:
    if not libraries or not shutil.which("dpkg"):
        return
    # By name, since /lib and /usr/lib are one folder under two names.
    patterns = [f"*/{path.name}" for path in libraries if path.parts[1] in ("lib", "usr")]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    target.mkdir()
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (notice := Path("/usr/share/doc") / package / "copyright").exists():
            shutil.copy(notice, target / f"{package}.txt")
    shutil.copytree("/usr/share/common-licenses", target / "common-licenses")


def _python(target: Path) -> None:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    found = [place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists()]
    if not found:
        sys.exit("This Python has no LICENSE.txt, so it cannot be handed out.")
    shutil.copy(found[0], target / "Python.txt")


def _fonts(target: Path) -> None:
    inter = (HERE.parent / "resources" / "fonts" / "OFL.txt").read_text("utf-8")
    (target / "font-Inter.txt").write_text(inter, "utf-8")
    for package, name in _FONTS.items():
        names = ziafont.Font(str(files(package) / "fonts" / name)).info.names
        text = f"{names.copyright}\n\n{names.license}\n"
        if "Open Font License" in text:
            text += "\nThat licence is given in full in font-Inter.txt.\n"
        (target / f"font-{Path(name).stem}.txt").write_text(text, "utf-8")
