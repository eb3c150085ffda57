"""The commands of the menus and the buttons of the open page, as entries for Find."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from statlearn_app.contract import parts as ui
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.shell.find.going import change_and_tell
from statlearn_app.shell.find.names import OTHER_NAMES
from statlearn_app.shell.find.options import usable_parts
from statlearn_app.shell.find.ranking import Entry
from statlearn_app.shell.find.targets import MenuCommand, Target

_WEIGHT, _UNUSABLE = 0.05, -0.1
_RESET = "Reset the page"


def command_entries(
    bar: QMenuBar, menus: Sequence[QMenu], left_out: QAction, tell: Callable[[str], object]
) -> Iterator[Entry[Target]]:
    """`menus` are all of the window's, which tells an entry that opens one from a command.

    An action's data are its keywords. If its text varies, its object name is what finds it.
    One that cannot be used at the moment is listed too, and `tell`s the user so.
    """
    for action, path in _offered(bar, {menu.menuAction(): menu for menu in menus}, ()):
        if action is not left_out:
            title = _without_mnemonic(action.text())
            own_name = action.objectName() or title
            facts = [" › ".join([*path, title])]
            if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                facts.append(keys)
            if action.isCheckable():
                facts.append("now on" if action.isChecked() else "now off")
            title = f"{path[-1]} › {title}" if path[1:] else title  # as in Send points to › Margins
            run: Callable[[], object] = action.trigger
            if not action.isEnabled():
                facts.append("cannot be used at the moment")
                run = partial(tell, f"“{title}” cannot be used at the moment.")
            command = MenuCommand(title, "Command", " · ".join(facts), run)
            name = action.objectName() or title
            weight = _WEIGHT if action.isEnabled() else _UNUSABLE
            names = *(action.data() or ()), *OTHER_NAMES.get(own_name, ())
            yield Entry(command, name, names, path[0], weight=weight, makes_change=True)


def button_entries(view: AnyLabView) -> Iterator[Entry[Target]]:
    """Those of the page that is open. The catalogue has the one for the table of points."""

    def press(button: ui.Button) -> None:
        view.perform(button.press())

    def reset() -> None:
        change_and_tell(view, view.reset, "The page is now as it first opens.")

    place = f"Button on the page “{view.page.title}”"
    commands = [MenuCommand(_RESET, place, "Puts the page back as it first opens", reset)]
    for part in usable_parts(view.page, view.now):
        if isinstance(part, ui.Button) and part.enabled and part.is_down is not ui.TABLE_IS_OPEN:
            commands.append(MenuCommand(part.text, place, part.tip, partial(press, part)))
    for command in commands:
        names = OTHER_NAMES.get(command.title, ())
        yield Entry(command, command.title, names, weight=_WEIGHT, makes_change=True)


def _offered(
    holder: QMenuBar | QMenu, menus: Mapping[QAction, QMenu], path: tuple[str, ...]
) -> Iterator[tuple[QAction, tuple[str, ...]]]:
    for action in holder.actions():
        if action.isSeparator() or not action.isVisible():
            continue
        if (menu := menus.get(action)) is None:
            yield action, path
        elif action.isEnabled():
            menu.aboutToShow.emit()  # at which a menu brings itself up to date
            yield from _offered(menu, menus, (*path, _without_mnemonic(menu.title())))


def _without_mnemonic(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))
