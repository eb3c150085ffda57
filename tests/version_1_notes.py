"""How the release of format 1 read a note: each paragraph's kind, and its letters' styles."""

import re

PIECE = re.compile(r"\\(?P<escaped>[$*])|\$(?P<formula>[^$]+)\$|(?P<space> +)|(?P<other>.)")
BOLD = re.compile(r"(?<![\\\w])\*(?=\S)([^*$]+?)(?<=[^\s\\])\*(?!\w)")


def parse(note):
    note = re.sub(r"(?<!\\)\$\$([^$]+)\$\$", "\n$\\1$\n", note)
    return [paragraph(line.strip()) for line in note.splitlines() if line.strip()]


def paragraph(line):
    if line[:2] in ("# ", "- "):
        return "heading" if line[0] == "#" else "bullet", letters(line[2:])
    found = letters(line)
    return "display" if [style for _, style in found] == ["formula"] else "text", found


def letters(line):
    parts, found, style = re.split(r"((?<!\\)\$[^$]+\$)", line), [], "plain"
    parts[::2] = [BOLD.sub("\x01\\1\x02", text) for text in parts[::2]]
    for piece in PIECE.finditer("".join(parts)):
        text = piece["escaped"] or piece["other"]
        if piece["formula"]:
            found.append((piece["formula"].strip(), "formula"))
        elif text in ("\x01", "\x02"):
            style = "bold" if text == "\x01" else "plain"
        elif text:
            found.append((text, style))
    return found
