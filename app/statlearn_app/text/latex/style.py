"""What lasts to the end of a group."""

from dataclasses import dataclass, replace

from statlearn_app.text.latex.colours import colour_of
from statlearn_app.text.latex.engine import TOO_DEEP
from statlearn_app.text.latex.tokens import Tokens, name_in
from statlearn_core import InputError

_DEEPEST = 40  # groups; mathra itself gives up sooner on most


@dataclass(frozen=True)
class Style:
    alphabet: str = ""  # each letter's natural one, if empty
    is_bold: bool = False
    is_small_capitals: bool = False
    colour: str = "ink"
    depth: int = 0

    def inner(self) -> "Style":
        if self.depth >= _DEEPEST:
            raise InputError(TOO_DEEP)
        return replace(self, depth=self.depth + 1)

    def plain(self) -> "Style":
        """Where words begin in a formula, or a formula in words."""
        return Style(colour=self.colour, depth=self.depth)

    def coloured(self, tokens: Tokens, owner: str) -> "Style":
        """By the colour that is read from the tokens."""
        model = name_in(tokens.optional() or ())
        colour = colour_of(name_in(tokens.argument(owner)), model)
        if owner == r"\textcolor" and tokens.peek() == "<":
            raise InputError("an overlay such as <2> cannot be drawn; use \\pause")
        return replace(self, colour=colour)
