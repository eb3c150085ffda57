"""PyInstaller recipe for the one-folder app dist/StatLearn. scripts/bundle.py runs and packs it."""

import sys
from pathlib import Path

import scipy.sparse
import scipy.special
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH)  # noqa: F821 - set by PyInstaller
sys.path[:0] = [str(ROOT / "app"), str(ROOT)]

from statlearn_core import __version__  # noqa: E402

ICON = str(ROOT / "resources" / "icons" / "app.png")

# Optional imports would otherwise pull in whatever happens to be installed.
UNUSED_MODULES = [
    "IPython",
    "PIL.AvifImagePlugin",
    "PIL.ImageTk",
    "PIL.WebPImagePlugin",
    "PySide6.QtNetwork",
    "hypothesis",
    "matplotlib",
    "mpmath",
    "mypy",
    "pyqtgraph.examples",
    "pyqtgraph.opengl",
    "pandas",
    "psutil",
    "pytest",
    "readline",
    "setuptools",
    "sklearn",
    "ssl",
    "tkinter",
]
# scipy's parts name each other in imports that never run. Keep those that ours load.
UNUSED_MODULES += [
    f"scipy.{part}" for part in scipy.submodules if f"scipy.{part}" not in sys.modules
]
# Qt plugins for other kinds of display and image, some of which bring large libraries.
UNUSED_PLUGINS = (
    "egldeviceintegrations",
    "libqeglfs",
    "libqgtk3",
    "libqlinuxfb",
    "libqvnc",
    "qpdf",
    "qtiff",
    "qwebp",
)

data = [
    (str(ROOT / "resources"), "statlearn_app/_resources"),
    (str(ROOT / "statlearn_core" / "textbook" / "*.py"), "statlearn_core/textbook"),  # to be read
]
for package in ("ziamath", "ziafont", "latex2mathml"):
    data += collect_data_files(package)

analysis = Analysis(
    [str(ROOT / "app" / "statlearn_app" / "__main__.py")],
    pathex=[str(ROOT / "app"), str(ROOT)],
    datas=data,
    hiddenimports=[*collect_submodules("statlearn_app.labs"), "ziamath.fonts", "ziafont.fonts"],
    excludes=UNUSED_MODULES,
)
binaries = [item for item in analysis.binaries if not any(p in item[0] for p in UNUSED_PLUGINS)]
files = [item for item in analysis.datas if "translations" not in item[0]]
# For scripts/licences.py.
sources = [item[1] for item in (*analysis.pure, *analysis.scripts, *binaries, *files)]
(Path(workpath) / "sources.txt").write_text(repr(sources), "utf-8")  # noqa: F821

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="StatLearn",
    console=False,
    icon=None if sys.platform == "linux" else ICON,  # there the window sets it
    upx=False,
)
folder = COLLECT(program, binaries, files, name="StatLearn", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="StatLearn.app",
        icon=ICON,
        bundle_identifier="app.statlearn",
        version=__version__,
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "StatLearn lesson",
                    "CFBundleTypeExtensions": ["statlearn"],
                    "CFBundleTypeRole": "Editor",
                }
            ]
        },
    )
