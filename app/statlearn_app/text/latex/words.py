"""The words inside \\text and its like, respelled for mathra."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from statlearn_app.text.latex import alphabets
from statlearn_app.text.latex.commands import SIGNATURES, SPACES, SYNONYMS, WORDS
from statlearn_app.text.latex.engine import TOO_DEEP, lacking, symbol
from statlearn_app.text.latex.lengths import read_length
from statlearn_app.text.latex.style import Style
from statlearn_app.text.latex.tokens import Tokens, is_word
from statlearn_core import InputError

Mathematics = Callable[[list[str], Style], str]
_Piece = tuple[bool, str]  # whether it is plain text, and its source

_ACCENTS = {
    "'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", "=": "\u0304",
    ".": "\u0307", "u": "\u0306", "v": "\u030c", "c": "\u0327", "H": "\u030b", "r": "\u030a",
}  # fmt: skip
_CHARACTERS = {
    "~": " ", "\\\\": " ", r"\textendash": "–", r"\textemdash": "—", r"\ae": "æ", r"\oe": "œ",
    r"\L": "Ł", r"\textasciitilde": "~", r"\textasciicircum": "^", r"\textbar": "|",
    r"\textunderscore": "_", r"\textbullet": "•", r"\textquoteleft": "‘", r"\textquoteright": "’",
}  # fmt: skip
_ESCAPED = {
    **{character: f"\\{character}{{}}" for character in "{}$&"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
}
_CLOSERS = {"$": "$", r"\(": r"\)"}
_BOLD = (r"\bf", r"\bfseries")


def words(command: str, tokens: list[str], style: Style, mathematics: Mathematics) -> str:
    """As mathematics, in braces."""
    style = replace(
        style.inner(),
        alphabet=WORDS[command] or style.alphabet,
        is_bold=style.is_bold or command == r"\textbf",
        is_small_capitals=style.is_small_capitals or command == r"\textsc",
    )
    box = r"\textsc" if style.is_small_capitals else r"\text"
    runs = groupby(_pieces(Tokens(tokens), style, mathematics), key=lambda piece: piece[0])
    sources = ((is_text, "".join(source for _, source in run)) for is_text, run in runs)
    parts = (f"{box}{{{source}}}" if is_text else source for is_text, source in sources)
    return f"{{{''.join(parts)}}}"


def in_box(source: str) -> str:
    """Mathematics as the content of a box of text. Mathra cannot nest either kind of bracket."""
    for opening, closing in _CLOSERS.items():
        if opening not in source:
            return f"{{{opening}{source}{closing}}}"
    raise InputError(TOO_DEEP)


def checked(character: str) -> str:
    """Mathra would draw nothing for some of these, and say nothing."""
    if unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs", "Cn"):
        raise InputError(lacking(character))
    return character


def _pieces(tokens: Tokens, style: Style, mathematics: Mathematics) -> Iterator[_Piece]:
    while token := tokens.take():
        if is_word(token) and token != r"\xspace":
            tokens.skip_spaces()
        if token in SYNONYMS and token[0] == "\\":
            tokens.put_back(SYNONYMS[token].replacement(token, tokens))
        elif token in _CLOSERS or token == r"\ensuremath":
            closer = _CLOSERS.get(token)
            inside = tokens.until(closer, token) if closer else tokens.argument(token)
            yield False, r"\text" + in_box(mathematics(inside, style.plain()))
        elif token == "{":
            yield False, words(r"\text", tokens.until("}", "{"), style, mathematics)
        elif token in WORDS:
            yield False, words(token, tokens.argument(token), style, mathematics)
        elif token in alphabets.COMMANDS:
            lettered = replace(style, alphabet=alphabets.COMMANDS[token])
            yield False, words(r"\text", tokens.argument(token), lettered, mathematics)
        elif token in (r"\color", r"\textcolor"):
            tinted = style.coloured(tokens, token)
            inside = tokens.argument(token) if token == r"\textcolor" else [*iter(tokens.take, "")]
            source = words(r"\text", inside, tinted, mathematics)
            yield False, rf"\textcolor{{{tinted.colour}}}{source}"
        elif token == r"\underline":
            yield False, token + words(r"\text", tokens.argument(token), style, mathematics)
        elif token == r"\sc":
            yield False, words(r"\textsc", [*iter(tokens.take, "")], style, mathematics)
        elif token in _BOLD:
            style = replace(style, is_bold=True)
        elif token in alphabets.SWITCHES:
            style = replace(style, alphabet=alphabets.SWITCHES[token])
        elif token in SPACES:
            tokens.takes("*")
            yield False, rf"\hspace{{{read_length(tokens, token):f}em}}"
        elif token in SIGNATURES:
            arguments = (tokens.argument(token) for kind in SIGNATURES[token] if kind not in "ox")
            whole = [token, *(part for inside in arguments for part in ("{", *inside, "}"))]
            yield False, mathematics(whole, style.plain())
        else:
            for character in _characters(token, tokens):
                styled = alphabets.styled(character, style.alphabet or "UPRIGHT", style.is_bold)
                yield True, _ESCAPED.get(styled, styled)


def _characters(token: str, tokens: Tokens) -> str:
    if token.isspace() or token[1:].isspace():
        return " "
    if token == "-":
        return _dash(tokens)
    if token in _CHARACTERS:
        return _CHARACTERS[token]
    if token[1:] in _ACCENTS:
        letters = "".join(tokens.argument(token)).replace(r"\i", "i") or " "
        if "\\" in letters:
            raise InputError(f"{token} cannot be put on {letters[:20]}")
        return unicodedata.normalize("NFC", letters[0] + _ACCENTS[token[1:]] + letters[1:])
    if token[0] != "\\":
        return checked(token)
    if not (node := symbol(token)):
        raise InputError(f"unknown command {token[:30]} in \\text")
    return str(node.get("symbol") or node["name"])


def _dash(tokens: Tokens) -> str:
    for dash in "-–":
        if (following := tokens.take()) != "-":
            tokens.put_back([following] if following else [])
            return dash
    return "—"
