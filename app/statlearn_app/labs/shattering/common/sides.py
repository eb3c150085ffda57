"""The top of every page's side panel: the class, the points, and the tabs."""

from collections.abc import Sequence

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Edit, HandOver
from statlearn_app.contract.handover import VcDimension
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labs.shattering.classes import SHOWN
from statlearn_app.labs.shattering.state import OWN_TABLE, with_new_handles
from statlearn_app.text.markup import Markup

UNDER_TABS = (0, 6, 0, 0)
# The `where` of the two pages between which the list of classes leads.
GALLERY, TABLE = {"page": "gallery"}, {"page": "table"}

_MEANING = Markup("+ where w·φ(x) > 0. List 1 to have a bias.")


def class_list(is_own_table: bool = False) -> ui.Field:
    """Its last entry leads to the table, and from there any class leads back to the gallery."""

    def choose(now: AnyShowing, listed: str) -> Edit:
        if listed == OWN_TABLE:
            state = replace(now.state, **TABLE)
        else:
            where = GALLERY if is_own_table else {}
            state = with_new_handles(replace(now.state, family=listed, **where))
        return Edit(state, "Change “Class”", framing="keep in view")

    return ui.Field("family", shown=OWN_TABLE if is_own_table else None, edit=choose)


def side(
    *items: ui.Item,
    gap: int = 6,
    families: Sequence[str] = (),
    is_own_table: bool = False,
    has_class: bool = True,
) -> ui.Part:
    """`families` are the classes in use, whose parameters can be set."""
    parameters = {SHOWN[family].field for family in families}
    trying = ui.Field("attempt", not is_own_table)
    form = ui.form(
        ui.line((class_list(is_own_table), 1), trying, enabled=has_class),
        "k" if "k" in parameters else None,
        "phi" if "phi" in parameters else None,
        ui.line(ui.Hint(_MEANING), caption="") if "phi" in parameters else None,
        *(ui.points_lines() if has_class and not is_own_table else ()),
    )
    own = ui.column(*items, margins=UNDER_TABS, gap=gap)
    return ui.column(form, (own, 1), gap=2)


def use_in_pac_bound(vc_dim: int | None) -> ui.Button:
    """A button that hands a finite VC dimension to the PAC calculator."""
    command = HandOver(VcDimension(vc_dim)) if vc_dim else None
    return ui.Button("Use in PAC bound", lambda: command, enabled=command is not None)
