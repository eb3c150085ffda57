#!/usr/bin/env python3
"""Set StatLearn up in .venv, then run it. Needs only Python.

python3 scripts/run.py [ARGUMENTS]        open the app
python3 scripts/run.py test [ARGUMENTS]   run the quick tests, without a display
python3 scripts/run.py test --all         run the long sweeps as well
python3 scripts/run.py check              lint, and check the types and the imports
python3 scripts/run.py gallery [FOLDER]   draw every lab page and scene, in dist/gallery
python3 scripts/run.py bench [WORDS]      run the benchmarks, or those with these words
python3 scripts/run.py bundle             build the downloads to hand out, in dist/
python3 scripts/run.py libraries          list the Debian packages that Qt needs
python3 scripts/run.py setup              install the developers' tools as well

On Linux, `test --windows` and `bundle --windows` do the same for Windows, under Wine.
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
CHECK_WEB = "python scripts/check_web.py"
# Each command's extra in pyproject.toml, and what it runs.
COMMANDS = {
    "test": ("test", ["python -m pytest"]),
    "check": ("dev", ["ruff check", "ruff format --check", "mypy", "lint-imports", CHECK_WEB]),
    "gallery": ("", ["python scripts/gallery.py"]),
    "bench": ("bench", ["python -m benchmarks"]),
    "bundle": ("bundle", ["python scripts/bundle.py"]),
    "setup": ("dev", []),
}
WITHIN_DEV = "", "test", "bench", "bundle"  # the extras that "dev" includes
UNDER_WINE = {
    "test": ("wine", ["python scripts/windows_python.py -m pytest"]),
    "bundle": ("wine", ["python scripts/bundle.py --windows"]),
}
UNATTENDED_FLAGS = (
    "--self-test",
    "--screenshot",
    "--export",
    "--describe",
    "--version",
    "--mark",
    "--student-copy",
    "--publish",
)

# The Debian packages of the programs that a command needs on Linux.
X_PROGRAMS = {"xauth": "xauth", "xvfb-run": "xvfb"}
ARCHIVE_PROGRAMS = {"objdump": "binutils", "weston": "weston", **X_PROGRAMS}
INSTALLER_PROGRAMS = {"makensis": "nsis", **X_PROGRAMS}
WINE_PROGRAMS = {"objdump": "binutils", "wine": "wine wine64"}

BROWSERS = "chromium", "chromium-browser", "google-chrome"  # any of which can test a published page

# The Debian package of each library that Qt links to.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
WINDOW_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def call(command: list[str], purpose: str) -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.call(command, env=environment, stdout=sys.stderr) != 0:
        sys.exit(f"Could not {purpose}. This command failed: {' '.join(command)}")


def install_system_packages(packages: list[str], libraries: list[str]) -> None:
    """Install them where that needs no password; otherwise say how."""
    if shutil.which("apt-get"):
        install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            subprocess.call(["apt-get", "update", "-qq"], stdout=sys.stderr)
            call(install, "install the system packages")
            return
        advice = f"sudo apt-get update && sudo {' '.join(install)}"
    elif libraries and (manager := next(filter(shutil.which, ("dnf", "zypper")), None)):
        advice = f"sudo {manager} install " + " ".join(f"'{name}()(64bit)'" for name in libraries)
    else:
        advice = f"(with your package manager) {' '.join(libraries or packages)}"
    sys.exit(f"StatLearn needs some system packages. Install them, then try again:\n\n  {advice}\n")


def ensure_libraries(needed: dict[str, str]) -> None:
    missing = [library for library in needed if not loads(library)]
    if missing:
        install_system_packages([needed[library] for library in missing], missing)


def ensure_programs(needed: dict[str, str]) -> None:
    if missing := [packages for name, packages in needed.items() if not shutil.which(name)]:
        install_system_packages(" ".join(missing).split(), [])


def is_usable() -> bool:
    """Whether .venv was made by this Python and in this folder, and has pip."""
    probe = "import pip, sys; print(sys.version)"
    try:
        record = (ENVIRONMENT / "pyvenv.cfg").read_text("utf-8")  # with the command that made it
        done = subprocess.run([str(PYTHON), "-I", "-c", probe], capture_output=True, text=True)
    except OSError:
        return False
    return done.stdout.strip() == sys.version and f" {ENVIRONMENT}\n" in record


def ensure_environment(extra: str) -> None:
    """Install again only when the dependencies, the Python or the folder have changed."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{sys.version}".encode()
    stamp, digest = ENVIRONMENT / f"installed-{extra or 'app'}", hashlib.sha256(recipe).hexdigest()
    stamps = [stamp, ENVIRONMENT / "installed-dev"] if extra in WITHIN_DEV else [stamp]
    if PYTHON.exists() and any(one.exists() and one.read_text() == digest for one in stamps):
        return
    print("Setting up StatLearn. The first time takes a minute or two.", file=sys.stderr)
    if not is_usable():
        if sys.platform == "linux" and importlib.util.find_spec("ensurepip") is None:
            install_system_packages([f"python3.{sys.version_info.minor}-venv"], [])
        call([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)], "make the environment")
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", target]
    call(install, "install the Python packages")
    stamp.write_text(digest)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"StatLearn needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments == ["libraries"]:
        print(*QT_LIBRARIES.values(), *WINDOW_LIBRARIES.values())
        return 0
    mode = arguments[0] if arguments and arguments[0] in COMMANDS else "app"
    extra, steps = COMMANDS.get(mode, ("", []))
    if mode in UNDER_WINE and "--windows" in arguments:
        arguments = [argument for argument in arguments if argument != "--windows"]
        if sys.platform == "linux" and platform.machine() == "x86_64":
            extra, steps = UNDER_WINE[mode]
            ensure_programs(WINE_PROGRAMS | (INSTALLER_PROGRAMS if mode == "bundle" else {}))
        elif os.name != "nt":
            sys.exit("--windows needs Wine on x86-64 Linux, or Windows itself.")
    if sys.platform == "linux":
        unattended = any(argument.startswith(UNATTENDED_FLAGS) for argument in arguments)
        windowed = mode not in ("test", "check", "gallery") and not unattended
        ensure_libraries({**QT_LIBRARIES, **(WINDOW_LIBRARIES if windowed else {})})
        if extra == "bundle":
            ensure_programs(ARCHIVE_PROGRAMS)
        if mode == "check":
            ensure_programs({"npm": "npm"})
        if extra == "test" and "--all" in arguments and not any(map(shutil.which, BROWSERS)):
            ensure_programs({"chromium": "chromium"})
    ensure_environment(extra)
    if mode == "test":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        # Or each of the tests' many processes would compile the app anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if mode != "app":
        statuses = [
            subprocess.call([str(PYTHON.parent / program), *rest, *arguments[1:]], cwd=ROOT)
            for program, *rest in map(str.split, steps)
        ]
        return next(filter(None, statuses), 0)
    # -P keeps the user's own numpy.py or random.py from shadowing the real ones.
    command = [str(PYTHON), "-P", "-m", "statlearn_app", *arguments]
    if os.name == "nt":
        return subprocess.call(command)
    return os.execv(PYTHON, command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
