"""Splices new text into a file, and leaves the rest as it was typed."""

import re

_LINE_END = re.compile("\r\n|\r|\n")


class Draft:
    """A text that is put together from old parts and new ones, which get its own line ends."""

    def __init__(self, original: str = "") -> None:
        self._ending = next(iter(_LINE_END.findall(original[:10_000])), "\n")
        self._parts: list[str] = []
        self._follows_change = self._wants_room = False

    @property
    def text(self) -> str:
        text = "".join(self._parts)
        return text.rstrip("\r\n") + self._ending if self._follows_change and text else text

    def keep(self, raw: str) -> None:
        if self._wants_room:
            self._make_room()
            raw = raw.lstrip("\r\n")
        self._parts.append(raw)
        self._follows_change = self._wants_room = self._wants_room and not raw

    def exchange(self, text: str, parted: bool = True) -> None:
        """In the place of an old part, and `parted` from what follows by an empty line."""
        if text.strip():
            self.keep(_LINE_END.sub(self._ending, text.rstrip("\r\n") + "\n"))
        self._follows_change, self._wants_room = True, parted or not text.strip()

    def add(self, *texts: str) -> None:
        for text in texts:
            self._wants_room = True
            self.exchange(text)

    def _make_room(self) -> None:
        while self._parts and not self._parts[-1].strip("\r\n"):
            self._parts.pop()
        if self._parts:
            self._parts[-1] = self._parts[-1].rstrip("\r\n") + self._ending * 2
