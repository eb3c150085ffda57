"""PyInstaller recipe for the app's folder. scripts/bundle.py runs it, and packs the result."""

import importlib
import re
import shutil
import sys
from pathlib import Path

import scipy
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH)  # noqa: F821 - set by PyInstaller
sys.path[:0] = [str(ROOT / "app"), str(ROOT), str(ROOT / "scripts")]

from shipping import licences  # noqa: E402
from shipping.binaries import needed, without_loose_links  # noqa: E402
from statlearn_core import __version__  # noqa: E402

ICON = str(ROOT / "resources" / "icons" / "app.png")

# Optional imports would otherwise pull in whatever happens to be installed.
UNUSED_MODULES = [
    "IPython",
    "PIL.AvifImagePlugin",
    "PIL.ImageTk",
    "PIL.WebPImagePlugin",
    "PySide6.QtNetwork",
    "_hashlib",  # OpenSSL; Python has hashes of its own
    "_ssl",
    "hypothesis",
    "matplotlib",
    "mpmath",
    "mypy",
    "openpyxl",
    "pyqtgraph.examples",
    "pyqtgraph.opengl",
    "pandas",
    "pydoc_data",
    "psutil",
    "pytest",
    "readline",
    "scipy.io._fast_matrix_market._fmm_core",
    "setuptools",
    "sklearn",
    "ssl",
    "threadpoolctl",
    "tkinter",
    "yaml._yaml",  # the loader in Python is used
    "yaml.cyaml",
]
# scipy's parts name each other in imports that never run. Keep those that ours load.
for source in (*ROOT.glob("app/**/*.py"), *ROOT.glob("statlearn_core/**/*.py")):
    for module in re.findall(r"(?:from|import) (scipy\.\w+)", source.read_text("utf-8")):
        importlib.import_module(module)
UNUSED_MODULES += [
    f"scipy.{part}"
    for part in (*scipy.submodules, "sparse.csgraph", "sparse.linalg")
    if f"scipy.{part}" not in sys.modules
]
# Qt's translations, and pyqtgraph's logo and colour maps.
UNUSED_FILES = re.compile(r"translations|pyqtgraph/(icons/peegee|colors/maps)/")

data = [
    (str(ROOT / "resources"), "statlearn_app/_resources"),
    (str(ROOT / "statlearn_core" / "textbook" / "*.py"), "statlearn_core/textbook"),  # to be read
]

analysis = Analysis(
    [str(ROOT / "app" / "statlearn_app" / "__main__.py")],
    pathex=[str(ROOT / "app"), str(ROOT)],
    datas=data,
    hiddenimports=[
        *collect_submodules("statlearn_app"),  # labs, classes and panels are loaded by name
        *("bz2", "gzip", "lzma"),
    ],
    excludes=UNUSED_MODULES,
)
binaries = needed(
    analysis.binaries, lambda file: [Path(name).name for name, _ in get_imports(file)]
)
files = without_loose_links(analysis.datas, binaries)
files = [item for item in files if not UNUSED_FILES.search(Path(item[0]).as_posix())]
NOTICES = Path(workpath) / "licences"  # noqa: F821
shutil.rmtree(NOTICES, ignore_errors=True)
licences.gather(
    {name: source for name, source, kind in binaries if kind != "SYMLINK"},
    [item[1] for item in (*analysis.pure, *analysis.scripts, *files)],
    NOTICES,
)


def version_resource():
    """What Windows shows in the file's properties, in Open with and in the Task Manager."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    texts = dict.fromkeys(("FileDescription", "ProductName"), "StatLearn")
    texts |= dict.fromkeys(("FileVersion", "ProductVersion"), __version__)
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english]
    )


modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name == "console",
        icon=None if sys.platform == "linux" else ICON,  # there the window sets it
        version=version_resource() if sys.platform == "win32" else None,
        upx=False,
    )
    # A Windows terminal waits only for a program that is marked as one of its own.
    for name in (["StatLearn", "console"] if sys.platform == "win32" else ["StatLearn"])
]
folder = COLLECT(*programs, binaries, files, name="StatLearn", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        licences.as_data(NOTICES),  # inside, since only the app leaves the disk image
        name="StatLearn.app",
        icon=ICON,
        bundle_identifier="app.statlearn",
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": "14.0",  # that of PySide6's wheels
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "StatLearn lesson",
                    "CFBundleTypeExtensions": ["statlearn"],
                    "CFBundleTypeRole": "Editor",
                }
            ],
        },
    )
