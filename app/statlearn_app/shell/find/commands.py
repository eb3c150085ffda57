"""The commands that the menus offer at this moment, as entries for Find."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from statlearn_app.shell.find.ranking import Entry
from statlearn_app.shell.find.targets import MenuCommand, Target

_WEIGHT = 0.05


def command_entries(
    bar: QMenuBar, menus: Sequence[QMenu], left_out: QAction
) -> Iterator[Entry[Target]]:
    """`menus` are all of the window's, which tells an entry that opens one from a command.

    An action's data are its keywords.
    """
    for action, path in _offered(bar, {menu.menuAction(): menu for menu in menus}, ()):
        if action is not left_out:
            title = _without_mnemonic(action.text())
            facts = [" › ".join([*path, title])]
            if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                facts.append(keys)
            if action.isCheckable():
                facts.append("now on" if action.isChecked() else "now off")
            title = f"{path[-1]} › {title}" if path[1:] else title  # as in Send points to › Margins
            command = MenuCommand(title, "Command", " · ".join(facts), action.trigger)
            yield Entry(command, title, action.data() or (), about=path[0], weight=_WEIGHT)


def _offered(
    holder: QMenuBar | QMenu, menus: Mapping[QAction, QMenu], path: tuple[str, ...]
) -> Iterator[tuple[QAction, tuple[str, ...]]]:
    for action in holder.actions():
        if action.isSeparator() or not (action.isVisible() and action.isEnabled()):
            continue
        if menu := menus.get(action):
            menu.aboutToShow.emit()  # at which a menu brings itself up to date
            yield from _offered(menu, menus, (*path, _without_mnemonic(menu.title())))
        else:
            yield action, path


def _without_mnemonic(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))
