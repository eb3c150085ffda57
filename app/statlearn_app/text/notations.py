"""The types of the texts that are written in Markdown and in LaTeX. See also `markup.Markup`."""

from typing import NewType

# A note: Markdown with formulas, breaks and named numbers. Plain text enters by `notes.literal`.
Markdown = NewType("Markdown", str)

# A formula, without the dollar signs around it.
Latex = NewType("Latex", str)
