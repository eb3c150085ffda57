"""The random user's work on a source, from the window and from an editor, against a model of it.

The model has no part of the app in it. A lesson is a dictionary from a scene's id to its parts.
"""

import re
from copy import deepcopy
from itertools import count

from PySide6.QtWidgets import QApplication

PARTS = "title", "note", "speaker"
WORDS = "A margin", "Größe ε", "*Both* sides", "a < b & c", "分类", "50% of {x}"
SCENE = """## {title} {{#{id}}}

<!-- a remark on {id} -->

```toml pac
k = 7
```

{note}

::: notes
{speaker}
:::

"""
WRITTEN = re.compile(
    r"^## (?P<title>[^\n]*) \{#(?P<id>\w+)\}\n+<!-- a remark on (?P=id) -->\n+```toml pac\nk = 7\n"
    r"```\n+(?P<note>[^\n]*)\n+::: notes\n(?P<speaker>[^\n]*)\n:::$",
    re.MULTILINE,
)
FAULT = "::: nosuch\n:::\n"


class Writer:
    def __init__(self, visitor, folder):
        self.visitor, self.user, self.random = visitor, visitor.user, visitor.random
        self.folder, self.numbers = folder, count()

    @property
    def workspace(self):
        return self.user.window.workspace

    @property
    def follower(self):
        return self.user.window.lessons.follower

    def work_on_source(self):
        self.open_source()
        habits = [self.edit_in_window] * 2 + [self.edit_on_disk] * 3 + [self.save] * 2
        habits += [self.rearrange_in_window, self.rearrange_on_disk, self.break_and_mend]
        for _ in range(self.random.randint(3, 8)):
            self.random.choice(habits)()
            self.check()
        if self.random.random() < 0.7:
            self.save()
            self.check()

    def open_source(self):
        """Its scenes stand in the file itself, or in one that it includes."""
        self.visitor.survival.come_to_rest()
        (folder := self.folder / f"source {next(self.numbers)}").mkdir()
        self.path = lesson = folder / "lesson.md"
        if self.random.random() < 0.3:
            lesson.write_text("{{< include part.md >}}\n")
            self.path = folder / "part.md"
        self.line_end = self.random.choice(["\n", "\r\n"])
        self.on_disk = dict(self.new_scene() for _ in range(4))
        self.in_window = deepcopy(self.on_disk)
        self.write()
        self.visitor.survival.open(lesson)
        self.check()

    def new_words(self):
        return f"{self.random.choice(WORDS)} {next(self.numbers)}"

    def new_scene(self):
        return f"s{next(self.numbers)}", {part: self.new_words() for part in PARTS}

    def write(self, ending=""):
        text = "".join(SCENE.format(id=name, **parts) for name, parts in self.on_disk.items())
        (draft := self.path.with_suffix(".tmp")).write_text(
            text + ending, "utf-8", newline=self.line_end
        )
        draft.replace(self.path)

    def notice_change(self):
        """Mostly at once, since the window's own look at the files takes half a second."""
        if self.random.random() < 0.15:
            self.user.qtbot.waitSignal(self.follower.changed, timeout=30_000).wait()
        else:
            self.follower.catch_up()

    def check(self):
        scenes = self.workspace.document.state
        shown = [(one.id, {part: getattr(one, part) for part in PARTS}) for one in scenes]
        assert shown == list(self.in_window.items())
        text = self.path.read_text("utf-8")
        assert self.path.read_bytes() == text.replace("\n", self.line_end).encode()
        written = [(m["id"], {part: m[part] for part in PARTS}) for m in WRITTEN.finditer(text)]
        assert written == list(self.on_disk.items()) and text.count("## ") == len(written), text
        assert self.follower.has_unsaved_scenes == (shown != written)
        assert self.user.window.isWindowModified() or shown == written

    def choose_scene(self):
        at = self.random.randrange(len(self.in_window))
        self.workspace.panel.select(at)
        return at, list(self.in_window)[at]

    def edit_in_window(self):
        (_, name), part, words = self.choose_scene(), self.random.choice(PARTS), self.new_words()
        self.workspace.panel.edit.trigger()
        editor = self.workspace.panel.editor
        field = getattr(editor, part)
        field.selectAll()
        QApplication.clipboard().setText(words)
        field.paste()
        editor.confirm.click()
        self.in_window[name][part] = words

    def rearrange_in_window(self):
        (at, name), panel = self.choose_scene(), self.workspace.panel
        if at and self.random.random() < 0.6:
            panel.up.trigger()
            self.in_window = moved_up(self.in_window, at)
        elif len(self.in_window) > 2:
            panel.delete.trigger()
            del self.in_window[name]

    def edit_on_disk(self):
        """If the window has changed the same part, it waits until one of the two is given up."""
        name, part = self.random.choice(list(self.in_window)), self.random.choice(PARTS)
        clashes = self.in_window[name][part] != self.on_disk[name][part]
        self.on_disk[name][part] = self.new_words()
        self.write()
        if not clashes and self.random.random() < 0.25:  # saved over a change not yet seen
            self.in_window[name][part] = self.on_disk[name][part]
            return self.save()
        self.notice_change()
        assert bool(self.follower.clash) == clashes
        if clashes and self.random.random() < 0.5:
            return self.save(asks=True)
        if clashes:
            self.user.window.notice.remedy.click()
        self.in_window[name][part] = self.on_disk[name][part]
        return None

    def rearrange_on_disk(self):
        at = self.random.randrange(len(self.in_window))
        name, way = list(self.in_window)[at], self.random.random()
        if way < 0.3 and at and list(self.in_window) == list(self.on_disk):
            self.on_disk, self.in_window = moved_up(self.on_disk, at), moved_up(self.in_window, at)
        elif way < 0.6 and len(self.in_window) > 2 and self.in_window[name] == self.on_disk[name]:
            del self.on_disk[name], self.in_window[name]
        else:
            added = self.new_scene()
            self.on_disk = with_after(self.on_disk, name, added)
            self.in_window = with_after(self.in_window, name, deepcopy(added))
        self.write()
        self.notice_change()

    def break_and_mend(self):
        """The window keeps the last good version, and never saves over a fault."""
        self.write(FAULT)
        self.notice_change()
        assert "nosuch" in self.follower.fault
        broken = self.path.read_bytes()
        self.user.window.lessons.save()
        assert self.path.read_bytes() == broken
        self.check()
        self.write()
        self.notice_change()
        assert not self.follower.trouble

    def save(self, asks=False):
        survival = self.visitor.survival
        with survival.answering("Replace it"):
            assert self.user.window.lessons.save()
        assert bool(survival.pressed) == asks
        self.on_disk = deepcopy(self.in_window)


def moved_up(scenes, at):
    items = list(scenes.items())
    items.insert(at - 1, items.pop(at))
    return dict(items)


def with_after(scenes, name, added):
    items = list(scenes.items())
    items.insert(list(scenes).index(name) + 1, added)
    return dict(items)
