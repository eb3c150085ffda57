"""Checks the types of the published page's scripts, and lints and formats them.

Any arguments go to Biome, so `--write` mends what it can.
"""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(sys.prefix, "web")
PACKAGES = "typescript@5.9.3", "@biomejs/biome@2.3.8"


def run(program: str, *arguments: str | Path) -> int:
    found = shutil.which(program, path=TOOLS / "node_modules" / ".bin") or shutil.which(program)
    if not found:
        sys.exit(f"Checking the page's script needs {program}, which comes with Node.js.")
    return subprocess.call([found, *arguments], cwd=ROOT)


def main() -> int:
    stamp = TOOLS / "installed"
    if not (stamp.exists() and stamp.read_text() == " ".join(PACKAGES)):
        quietly = "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"
        if status := run("npm", "install", *quietly, "--prefix", TOOLS, *PACKAGES):
            return status
        stamp.write_text(" ".join(PACKAGES))
    return max(
        run("tsc", "--project", "scripts/web/jsconfig.json"),
        run(
            "biome",
            "check",
            "--error-on-warnings",
            "--config-path=scripts/web",
            *sys.argv[1:],
            *sorted(ROOT.glob("resources/web/*.js")),
        ),
    )


if __name__ == "__main__":
    sys.exit(main())
