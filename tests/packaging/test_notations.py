"""mypy tells markup, Markdown, LaTeX and plain text apart."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

APP = Path(__file__).parents[2] / "app"
MODULES = ("text/markup.py", "text/notations.py", "contract/goal.py", "widgets/typeset/formula.py")
USES = """\
from statlearn_app.contract.goal import Judgement, Solution
from statlearn_app.text.markup import Verdict, escape, tint
from statlearn_app.text.notations import Latex, Markdown
from statlearn_app.widgets.typeset.formula import Formula

note, formula = Markdown("**w** is $w$"), Latex("w^2")
Verdict(escape("a < b"), tint("w", "weight"))
Judgement(True, escape("Right."), note)
Solution(note)
Formula().show_latex(formula)
Verdict("a < b")  # refused
Judgement(True, note)  # refused
Solution(tint("w", "weight"))  # refused
Solution(formula)  # refused
Formula().show_latex(note)  # refused
"""


@pytest.mark.sweep
def test_mypy_reports_a_text_in_the_wrong_notation(tmp_path):
    (tmp_path / "uses.py").write_text(USES, "utf-8")
    files = [APP / "statlearn_app" / module for module in MODULES]
    command = [sys.executable, "-m", "mypy", "--follow-imports=skip", "uses.py", *files]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    found = re.findall(r"^uses\.py:(\d+): error: .*\[(.*)\]$", report, re.MULTILINE)
    refused = [at for at, line in enumerate(USES.splitlines(), 1) if line.endswith("# refused")]
    assert found == [(str(at), "arg-type") for at in refused]
