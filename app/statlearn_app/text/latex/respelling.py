"""A formula in the part of LaTeX that mathra draws rightly, or an InputError that says why not.

Left to itself, mathra drops commands inside \\operatorname, sets \\mathbf{1} as a plain 1, ignores
\\limits after \\max, and more. The tests hold what is drawn to KaTeX.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from statlearn_app.text.latex import alphabets, brackets, tables, words
from statlearn_app.text.latex.commands import (
    BOLD,
    INFIXES,
    SIGNATURES,
    SIZED,
    SPACES,
    STYLES,
    SYNONYMS,
    WORDS,
    commands,
)
from statlearn_app.text.latex.engine import symbol
from statlearn_app.text.latex.lengths import as_length, read_length
from statlearn_app.text.latex.preamble import DEFINING
from statlearn_app.text.latex.style import Style
from statlearn_app.text.latex.tokens import Tokens, is_word, joined, name_in, tokens_of
from statlearn_core import InputError

# Mathra spaces only a few signs that are typed as themselves.
_RELATION = re.compile("[←-⇿⟵-⟿∈-∍∣-∦∼-⊋⊏-⊒⊢⊣⊨-⊵⩽-⫌]")
_BINARY = re.compile("[⋅∙∖⊙⊖⋆⊔⊓⊎]")
_SPELLED = {"<": r"\lt", r"\{": r"\lbrace", r"\}": r"\rbrace", ",": ", ", "#": r"\#"}
_MISPLACED = {
    "}": "} has no matching {",
    "\\": "the formula ends in a lone backslash",
    r"\right": "\\right has no matching \\left in its group or cell",
    r"\middle": "\\middle needs \\left and \\right around it",
    r"\end": "\\end has no matching \\begin",
    **{t: f"{t} begins or ends a formula, so it cannot stand in one" for t in commands("( ) [ ]")},
    "$": "$ begins or ends a formula, so it cannot stand in one; write \\$",
    **{t: f"{t} must stand outside braces" for t in ("&", "\\\\", *tables.OF_ROWS)},
    **{t: f"{t} belongs in the lesson's macros, and not in a formula" for t in DEFINING},
    **{t: f"{t} has no number to show; write the number" for t in commands("ref eqref cref")},
}
_LIMITS = {r"\limits": True, r"\nolimits": False}
_PRIMES = ("'", "′", "’")


class _Atom(NamedTuple):
    source: str
    kind: str = "ord"  # TeX's class, with "large" for ∑ and its like, and "switch"
    limits: bool | None = None  # whether its scripts go above and below, if that is fixed


def respelled(latex: str) -> str:
    tokens = tokens_of(unicodedata.normalize("NFC", latex))
    return tables.Tables(_mathematics, Style()).whole(tokens)


def argument_count(command: str) -> int:
    if command in SYNONYMS:
        return SYNONYMS[command].arguments
    if command in SIGNATURES:
        return len(re.sub("[ox]", "", SIGNATURES[command]))
    others = (*BOLD, r"\mathop", r"\operatorname", r"\smash", "^", "_")
    return int(command in alphabets.COMMANDS or command in WORDS or command in others)


def _mathematics(tokens: list[str], style: Style) -> str:
    return _Row(Tokens(tokens), style.inner()).source()


class _Row:
    """Reads atoms, each with its scripts. A switch such as \\bf changes the style of the rest."""

    def __init__(self, tokens: Tokens, style: Style) -> None:
        self.tokens, self.style = tokens, style
        self._follows_term = False
        self._has_open_bar = False

    def source(self, ends: tuple[str, ...] = ()) -> str:
        sources = []
        while (token := self._next()) and token not in ends:
            atom = _Atom("{}") if token in ("^", "_", *_PRIMES) else self._atom()
            sources.append(atom.source if atom.kind == "switch" else self._with_scripts(atom))
            if atom.kind not in ("switch", "space"):
                self._follows_term = atom.kind in ("ord", "close", "inner")
        return "".join(sources)

    def _next(self) -> str:
        """The token that comes next, once synonyms are replaced."""
        while (token := self.tokens.peek()) in SYNONYMS or token == r"\ensuremath":
            self.tokens.next()
            macro = SYNONYMS.get(token)
            if token == r"\vspace":
                self.tokens.takes("*")
            body = macro.replacement(token, self.tokens) if macro else self.tokens.argument(token)
            self.tokens.put_back(body)
        return token

    def _atom(self) -> _Atom:
        token = self.tokens.next()
        if token in _MISPLACED:
            raise InputError(_MISPLACED[token])
        if token in _LIMITS:
            raise InputError(f"{token} must follow an operator such as \\sum")
        return _READERS.get(token, _Row._symbol)(self, token)

    def _argument(self, owner: str, style: Style | None = None) -> str:
        """In braces. A bare command keeps its own arguments, as in x_\\mathrm{a}."""
        style = style or self.style
        if self.tokens.peek()[:1] != "\\" or self.tokens.peek() in _MISPLACED:
            return f"{{{_mathematics(self.tokens.argument(owner), style)}}}"
        if self.tokens.peek() in (r"\abs", r"\norm", r"\ensuremath"):
            token = self.tokens.next()
            return f"{{{_mathematics([token, '{', *self.tokens.argument(token), '}'], style)}}}"
        inner = _Row(self.tokens, style.inner())
        if not inner._next() or (atom := inner._atom()).kind == "switch":
            raise InputError(f"{owner} is missing an argument")
        return f"{{{atom.source}}}"

    def _with_scripts(self, atom: _Atom) -> str:
        scripts: dict[str, str] = {}
        primes, limits = "", atom.limits
        while (mark := self._next()) in ("^", "_", *_PRIMES, *_LIMITS):
            self.tokens.next()
            if mark in _LIMITS:
                limits = _LIMITS[mark]
            elif mark in scripts:
                which = "subscripts" if mark == "_" else "superscripts"
                raise InputError(f"two {which} on one symbol; group them with braces")
            elif mark in _PRIMES and "^" in scripts:
                scripts["^"] += r"\prime "
            elif mark in _PRIMES:
                primes += r"\prime "
            else:
                scripts[mark] = self._argument(mark)[1:-1]
        below, above = scripts.get("_", ""), primes + scripts.get("^", "")
        if above.startswith((r"\prime", r"{\prime")):
            above = "{}" + above  # or mathra sets it on the line, before any subscript
        return _scripted(atom, below, above, limits)

    def _symbol(self, token: str) -> _Atom:
        if token[0] == "\\" and token[1:].isspace():
            return _Atom("~", "space")
        if token == "|" and not self._has_open_bar and self._takes_adjacent("|"):
            return _Atom(r"\| ")
        self._has_open_bar ^= token == "|"
        if token == r"\dots" and (symbol(self._next()) or {}).get("class") in ("bin", "rel"):
            token = r"\cdots"
        node = symbol(token if token[0] == "\\" else words.checked(token))
        if not node and token[0] == "\\":
            raise InputError(f"unknown command {token[:30]}")
        node = node or {"type": "number", "symbol": token}
        character = node.get("symbol") or node["name"]
        if node["type"] in ("function", "large-operator"):
            return _Atom(f"{token} ", "op" if node["type"] == "function" else "large")
        if character.isalnum() or character in "∇∂":
            is_upright = token.startswith(r"\up") and token != r"\upsilon"
            return self._letter(character, is_upright)
        for kind, signs in (("rel", _RELATION), ("bin", _BINARY)):
            if signs.fullmatch(token):
                return _Atom(rf"\math{kind}{{{token}}}", kind)
        source = _SPELLED.get(token, token)
        return _Atom(source + (" " if is_word(source) else ""), node.get("class", "ord"))

    def _takes_adjacent(self, wanted: str) -> bool:
        if (token := self.tokens.take()) not in (wanted, ""):
            self.tokens.put_back([token])
        return token == wanted

    def _letter(self, character: str, is_upright: bool) -> _Atom:
        natural = alphabets.UPRIGHT if is_upright else alphabets.natural(character)
        alphabet = self.style.alphabet or natural
        styled = alphabets.styled(character, alphabet, self.style.is_bold)
        if styled == character and alphabet != alphabets.UPRIGHT:
            alphabet, styled = natural, alphabets.styled(character, natural)
        if alphabets.natural(styled) == alphabets.ITALIC:
            return _Atom(rf"\mathrm{{{styled}}}")
        # Mathra makes room for a letter's slant only if it slants the letter itself.
        is_usual = re.fullmatch("[a-zA-Zα-ω]", character) and not self.style.is_bold
        return _Atom(character if is_usual and alphabet == alphabets.ITALIC else styled)

    def _group(self, _token: str) -> _Atom:
        return _Atom(f"{{{_mathematics(self.tokens.until('}', '{'), self.style)}}}")

    def _passed_on(self, token: str) -> _Atom:
        source = f"{token} " if is_word(token) else token
        for kind in SIGNATURES[token]:
            if kind in "ox":
                option = self.tokens.optional()
                if option and kind == "o":
                    source += f"[{{{_mathematics(option, self.style)}}}]"
            elif kind == "m":
                source += self._argument(token)
            elif kind == "t":
                source += words.in_box(self._words(r"\text").source)
            elif kind == "l":
                source += f"{{{read_length(self.tokens, token):f}em}}"
            else:
                source += f"{{{joined(self.tokens.argument(token))}}}"
        classes = {
            r"\mathrel": "rel",
            r"\stackrel": "rel",
            r"\mathbin": "bin",
            r"\mathopen": "open",
        }
        return _Atom(source, classes.get(token, "ord" if SIGNATURES[token] else "space"))

    def _words(self, token: str) -> _Atom:
        inside = self.tokens.argument(token)
        return _Atom(words.words(token, inside, self.style.plain(), _mathematics))

    def _lettered(self, token: str) -> _Atom:
        if token in BOLD:
            return _Atom(self._argument(token, replace(self.style, is_bold=True)))
        return _Atom(self._argument(token, replace(self.style, alphabet=alphabets.COMMANDS[token])))

    def _switch(self, token: str) -> _Atom:
        if token in alphabets.SWITCHES:
            self.style = replace(self.style, alphabet=alphabets.SWITCHES[token])
            return _Atom("", "switch")
        if token.endswith("boldmath"):
            self.style = replace(self.style, is_bold=token == r"\boldmath")
            return _Atom("", "switch")
        if token in INFIXES:
            return _Atom(f"{token} ", "switch")
        if token == r"\color":
            self.style = self.style.coloured(self.tokens, token)
            token = rf"\color{{{self.style.colour}}}"
        # Mathra begins a new row here, in which a first sign would have nothing to its left.
        return _Atom(f"{token} " + ("{}" if self._follows_term else ""), "switch")

    def _coloured(self, token: str) -> _Atom:
        style = self.style.coloured(self.tokens, token)
        inside = self._argument(token, style)
        kind = (symbol(inside[1:-1]) or {}).get("class") if len(inside) < 25 else None
        if kind and kind != "ord":
            return _Atom(rf"\math{kind}{{\textcolor{{{style.colour}}}{inside}}}", kind)
        return _Atom(
            rf"\textcolor{{{style.colour}}}{{{'{}' if self._follows_term else ''}{inside[1:]}"
        )

    def _operator(self, token: str) -> _Atom:
        if token == r"\mathop":
            return _Atom(token + self._argument(token), "op")
        is_starred = self.tokens.takes("*")
        name = self.tokens.argument(token)
        if re.fullmatch("[a-zA-Z]+", name_in(name)) and not self.style.is_bold:
            return _Atom(rf"{token}{'*' if is_starred else ''}{{{name_in(name)}}}", "op")
        hyphened = [part for one in name for part in ([r"\text", one] if one == "-" else [one])]
        source = _mathematics(hyphened, replace(self.style, alphabet=alphabets.UPRIGHT))
        return _Atom(rf"\mathop{{{source}}}", "op", None if is_starred else False)

    def _sized(self, token: str) -> _Atom:
        return _Atom(*brackets.sized(token, brackets.read_bracket(self.tokens, token)))

    def _delimited(self, token: str) -> _Atom:
        source = ""
        while True:
            source += brackets.stretched(token, brackets.read_bracket(self.tokens, token))
            if token == r"\right":
                return _Atom(source, "inner")
            source += _Row(self.tokens, self.style.inner()).source((r"\middle", r"\right"))
            if not (token := self.tokens.next()):
                raise InputError("\\left has no matching \\right in its group or cell")

    def _accented(self, token: str) -> _Atom:
        base = self._argument(token)
        is_narrow = len(base) == 3 and not (
            base.isupper() and base[1] not in "IJ"
        )  # mathra would miss it
        return _Atom((token.replace("wide", "") if is_narrow else token) + base)

    def _environment(self, _token: str) -> _Atom:
        return _Atom(tables.Tables(_mathematics, self.style.inner()).environment(self.tokens))

    def _negated(self, token: str) -> _Atom:
        while self.tokens.takes(r"\!"):
            continue
        struck = self._argument(token)[1:-1]
        node = symbol(struck) if len(struck) < 25 else None
        kind = "ord" if node and node.get("class") != "rel" else "rel"
        composed = unicodedata.normalize("NFC", (node or {}).get("symbol", "") + "\u0338")
        if node and "symbol" in node and len(composed) == 1:
            return _Atom(rf"\math{kind}{{{composed}}}", kind)
        return _Atom(rf"\math{kind}{{\not {struck if node else f'{{{struck}}}'}}}", kind)

    def _space(self, token: str) -> _Atom:
        self.tokens.takes("*")
        return _Atom(rf"\hspace{{{read_length(self.tokens, token):f}em}}", "space")

    def _rule(self, token: str) -> _Atom:
        raised = as_length(self.tokens.optional() or []) or 0
        width, height = (read_length(self.tokens, token) for _ in range(2))
        return _Atom(rf"\rule[{raised:f}em]{{{width:f}em}}{{{height:f}em}}")

    def _smashed(self, token: str) -> _Atom:
        side = name_in(self.tokens.optional() or ())
        return _Atom(token + (f"[{side}]" if side in ("t", "b") else "") + self._argument(token))

    def _root(self, token: str) -> _Atom:
        order = _mathematics(self.tokens.until(r"\of", token), self.style)
        return _Atom(rf"\sqrt[{{{order}}}]{self._argument(token)}")


def _scripted(atom: _Atom, below: str, above: str, limits: bool | None) -> str:
    source = atom.source
    scripts = [f"_{{{below}}}" if below else "", f"^{{{above}}}" if above else ""]
    if source.startswith((r"\overbrace", r"\overbracket")):
        scripts.reverse()  # its label must come first
    if limits is None or not (below or above) or atom.kind not in ("op", "large"):
        return source + "".join(scripts)
    if atom.kind == "large":
        return source + (r"\limits" if limits else r"\nolimits") + "".join(scripts)
    if not limits:
        return rf"\mathop{{{{{source}}}{''.join(scripts)}}}"
    source = rf"\underset{{{below}}}{{{source}}}" if below else source
    source = rf"\overset{{{above}}}{{{source}}}" if above else source
    return rf"\mathop{{{source}}}"


_READERS: dict[str, Callable[[_Row, str], _Atom]] = {
    **dict.fromkeys(SIGNATURES, _Row._passed_on),
    **dict.fromkeys(commands("widehat widetilde widecheck"), _Row._accented),
    **dict.fromkeys(WORDS, _Row._words),
    **dict.fromkeys([*alphabets.COMMANDS, *BOLD], _Row._lettered),
    **dict.fromkeys([*alphabets.SWITCHES, *STYLES, *INFIXES], _Row._switch),
    **dict.fromkeys(commands("color boldmath unboldmath"), _Row._switch),
    **dict.fromkeys(commands("mathop operatorname"), _Row._operator),
    **dict.fromkeys(SIZED, _Row._sized),
    **dict.fromkeys(SPACES, _Row._space),
    "{": _Row._group,
    r"\textcolor": _Row._coloured,
    r"\left": _Row._delimited,
    r"\begin": _Row._environment,
    r"\not": _Row._negated,
    r"\rule": _Row._rule,
    r"\smash": _Row._smashed,
    r"\root": _Row._root,
}
