"""The commands that a formula may use, apart from single symbols, which mathra is asked about.

Mathra knows further commands. They are left out because it guesses at them or draws them wrongly.
"""

from statlearn_app.text.latex.alphabets import ITALIC, UPRIGHT
from statlearn_app.text.latex.macro import Macro


def commands(names: str) -> list[str]:
    return [f"\\{name}" for name in names.split()]


# Mathra takes these as they are. An argument is mathematics (m), optional mathematics (o),
# a box of text (t), a length (l), or anything else (r); and x is an option that is dropped.
_SIGNATURES = {
    "": """, : ; > ! quad qquad enspace enskip thinspace medspace thickspace negthinspace
        negmedspace negthickspace strut mathstrut bmod LaTeX TeX hfill idotsint""",
    "m": """hat widehat check widecheck tilde widetilde bar acute grave breve dot ddot dddot ddddot
        mathring vec Hat Tilde Bar Vec Dot Ddot overline underline overrightarrow overleftarrow
        overleftrightarrow underrightarrow underleftarrow underleftrightarrow overparen wideparen
        overbrace underbrace boxed cancel bcancel xcancel phantom hphantom vphantom mathllap
        mathrlap mathclap mathrel mathbin mathord mathopen mathclose mathpunct mathinner
        pmod mod pod textcircled""",
    "xxm": "overbracket underbracket",
    "mm": "frac dfrac tfrac binom dbinom tbinom overset underset stackrel nicefrac sfrac",
    "xmm": "cfrac",
    "mmm": "prescript",
    "om": """sqrt xrightarrow xleftarrow xRightarrow xLeftarrow xleftrightarrow xLeftrightarrow
        xmapsto xlongequal xhookrightarrow xrightleftharpoons xleftrightharpoons""",
    "lxxt": "raisebox",
    "rxt": "scalebox",
    "rrrrmm": "genfrac",
    "xr": "num",
    "r": "unicode",
}
SIGNATURES = {name: kinds for kinds, names in _SIGNATURES.items() for name in commands(names)}
INFIXES = commands("over atop choose brace brack")
STYLES = commands("displaystyle textstyle scriptstyle scriptscriptstyle")
SIZED = [f"{size}{side}" for size in commands("big Big bigg Bigg") for side in ("", *"lrm")]
BOLD = commands("boldsymbol bm pmb mathbfit")
SPACES = commands("hspace mspace kern mkern hskip mskip")
WORDS = {
    **dict.fromkeys(commands("text mbox hbox textbf textsc"), ""),
    **dict.fromkeys(commands("textrm textnormal textup textmd"), UPRIGHT),
    **dict.fromkeys(commands("textit textsl emph"), ITALIC),
    r"\textsf": "SANS-SERIF",
    r"\texttt": "MONOSPACE",
}

_IGNORED = """nonumber notag qedhere nolinebreak nobreak allowbreak displaybreak protect relax
    xspace hfil centering noindent leavevmode ignorespaces unskip displaylimits nonscript / - @
    delimsize tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge Tiny"""
_UNDRAWN_ARGUMENT = "label vspace leftroot uproot skew"
_RELATIONS = {
    "implies": r"\;⟹\;", "impliedby": r"\;⟸\;", "iff": r"\;⟺\;", "eqdef": "≝", "questeq": "≟",
    "Perp": "⫫", "upmodels": "⫫", "vcentcolon": ":", "dblcolon": "∷", "mapsfrom": "↤",
    "colonequals": "≔", "equalscolon": "≕", "lesseqqgtr": "⪋", "gtreqqless": "⪌",
    "backepsilon": "϶", "nin": "∉", "corresponds": "≙", "wedgeq": "≙", "nlesssim": "≴",
    "ngtrsim": "≵", "apprle": "≲", "apprge": "≳", "updownarrows": "⇅", "downuparrows": "⇵",
    "dasharrow": "⇢", "leftsquigarrow": "⇜", "Mapsto": "⤇", "longmapsfrom": "⟻", "Colon": "∷",
    "npreccurlyeq": "⋠", "nsucccurlyeq": "⋡", "nsqsubseteq": "⋢", "Nearrow": "⇗", "Searrow": "⇘",
}  # fmt: skip
_OPERATORS = {
    "plim": "plim", "injlim": r"inj\,lim", "projlim": r"proj\,lim",
    "varliminf": r"\underline{lim}", "varlimsup": r"\overline{lim}",
    "varinjlim": r"\underrightarrow{lim}", "varprojlim": r"\underleftarrow{lim}",
}  # fmt: skip
_OWN_NAMES = "tg ctg cotg cosec arctg arcctg sh ch th cth"  # mathra would translate some
_SIGNS = {
    "slash": "/", "minus": "-", "plus": "+", "less": "<", "greater": ">", "equal": "=",
    "comma": ",", "lparen": "(", "rparen": ")", "lgroup": "(", "rgroup": ")", "space": "~",
    "nobreakspace": "~", "percent": "%", "mathdollar": r"\$", "mathsterling": "£", "QED": "∎",
    "increment": "∆", "lightning": "↯", "diameter": "⌀", "maltese": "✠", "circledR": "®",
    "lang": r"\langle", "rang": r"\rangle", "mathellipsis": r"\ldots", "empty": r"\emptyset",
    "intop": r"\int", "cdotp": r"\cdot", "ldotp": r"\mathpunct.", "And": r"\;\&\;",
    "cupdot": r"\mathbin⊍", "dotminus": r"\mathbin∸", "circledcirc": r"\mathbin⊚",
    "bigsqcap": r"\mathop⨅", "bigtimes": r"\mathop⨉", "qed": r"\quad\square",
    "dprime": r"{\prime\prime}", "trprime": r"{\prime\prime\prime}", "upDelta": r"\Delta",
    "upvarepsilon": r"\mathrm\varepsilon", "upvarphi": r"\mathrm\varphi",
}  # fmt: skip
_CONSTRUCTIONS = {
    "alert": r"\textcolor{focus}",
    "fbox": r"\boxed{\text{#1}}",
    "framebox": r"\fbox",
    "llap": r"\mathllap{\text{#1}}",
    "rlap": r"\mathrlap{\text{#1}}",
    "clap": r"\mathclap{\text{#1}}",
    "textsuperscript": r"\ensuremath{{}^{\text{#1}}}",
    "textsubscript": r"\ensuremath{{}_{\text{#1}}}",
    "operatornamewithlimits": r"\operatorname*",
    "sideset": r"\mathop{{}#1#3\nolimits#2}",
    "underbar": r"\underline",
    "centernot": r"\not",
    "sout": r"\cancel",
    "cancelto": r"{\cancel{#2}}^{\nearrow #1}",
    "vcenter": "{#1}",
    "shoveleft": "#1",
    "shoveright": "#1",
    "ket": r"{|#1\rangle}",
    "bra": r"{\langle#1|}",
    "braket": r"{\langle#1\rangle}",
    "cr": "\\\\",
    "newline": "\\\\",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
}
_TYPED = {
    "∑": "sum", "∏": "prod", "∫": "int", "⋃": "bigcup", "⋂": "bigcap", "⋀": "bigwedge",
    "⋁": "bigvee", "⌈": "lceil", "⌉": "rceil", "⌊": "lfloor", "⌋": "rfloor", "⟦": "llbracket",
    "⟧": "rrbracket", "…": "ldots", "⋯": "cdots", "µ": "mu",
}  # fmt: skip
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
SYNONYMS = {
    **dict.fromkeys(commands(_IGNORED), Macro()),
    **dict.fromkeys(commands(_UNDRAWN_ARGUMENT), Macro(arguments=1)),
    **{f"\\{name}": Macro.of(rf"\mathrel{{{sign}}}") for name, sign in _RELATIONS.items()},
    **{f"\\{name}": Macro.of(rf"\operatorname*{{{word}}}") for name, word in _OPERATORS.items()},
    **{name: Macro.of(rf"\operatorname{{{name[1:]}}}") for name in commands(_OWN_NAMES)},
    **{f"\\{name}": Macro.of(body) for name, body in (_SIGNS | _CONSTRUCTIONS).items()},
    **{f"\\var{name}": Macro.of(rf"\mathit{{\{name}}}") for name in _CAPITALS.split()},
    **{sign: Macro.of(f"\\{name}") for sign, name in _TYPED.items()},
    "″": Macro.of("''"),
    "‴": Macro.of("'''"),
    r"\mathchoice": Macro(("{", "#", "2", "}"), 4),
    r"\abs": Macro(("#", "1"), 1, delimiters=(r"\lvert", r"\rvert")),
    r"\norm": Macro(("#", "1"), 1, delimiters=(r"\lVert", r"\rVert")),
}
