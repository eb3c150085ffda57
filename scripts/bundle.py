"""Builds the archive to hand out, then unpacks it elsewhere and lets it test itself."""

import ast
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import licences
from statlearn_core import __version__

ROOT = Path(__file__).resolve().parent.parent
BUNDLED = ROOT / "scripts" / "bundled"
MOST_BYTES = 80 * 2**20
PROGRAM = {"win32": "StatLearn.exe", "darwin": "StatLearn.app/Contents/MacOS/StatLearn"}.get(
    sys.platform, "StatLearn"
)


def build() -> Path:
    """The folder that the archive holds."""
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    subprocess.run([*command, "build.spec"], cwd=ROOT, check=True)
    folder = ROOT / "dist" / "StatLearn"
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(ROOT / "dist" / "StatLearn.app", folder)
    sources = ast.literal_eval((ROOT / "build" / "build" / "sources.txt").read_text("utf-8"))
    licences.gather(map(Path, sources), folder / "licences")
    shutil.copy(BUNDLED / "READ-ME.txt", folder)
    if sys.platform == "linux":
        # Python's own libraries may carry debug symbols. Stripping those of the wheels breaks them.
        python = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/python3*/*/*.so")]
        if python:
            subprocess.run(["strip", "--strip-debug", *python], check=True)
        shutil.copy(BUNDLED / "install.sh", folder)
        (folder / "desktop").mkdir()
        for file in BUNDLED.glob("statlearn.*"):
            shutil.copy(file, folder / "desktop")
        shutil.copy(ROOT / "resources" / "icons" / "app.svg", folder / "desktop" / "statlearn.svg")
    return folder


def pack(folder: Path) -> Path:
    """Windows can open only a zip by itself. Elsewhere xz halves the size, and keeps links."""
    name = f"StatLearn-{__version__}-{platform.system()}-{platform.machine()}"
    kind = "zip" if sys.platform == "win32" else "xztar"
    base = str(folder.parent / name)
    return Path(shutil.make_archive(base, kind, folder.parent, folder.name))


def try_elsewhere(archive: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="Vorlesung für ") as place:
        shutil.unpack_archive(archive, place)
        environment = {
            k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "VIRTUAL"))
        }
        command = [str(Path(place) / "StatLearn" / PROGRAM), "--self-test"]
        if subprocess.call(command, cwd=place, env=environment | {"PATH": place}, timeout=600):
            sys.exit(f"{archive.name} fails its self-test.")


def main() -> None:
    archive = pack(build())
    size = archive.stat().st_size
    print(f"{archive}: {size / 2**20:.1f} MiB", flush=True)
    if size > MOST_BYTES:
        sys.exit(f"That is more than {MOST_BYTES // 2**20} MiB.")
    try_elsewhere(archive)


if __name__ == "__main__":
    main()
