"""From all the files in a download to one for each student, and what is odd among them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from statlearn_app.lesson.seeds import comparable_name
from statlearn_app.teaching.marking.platforms import Names, Sender
from statlearn_app.teaching.marking.submission import Submission

_NO_SENDER: list[Sender | None] = [None]


def roll_of(files: list[Submission], names: Names) -> list[Submission]:
    """In the order of the files. Receipts, side files and earlier attempts are left out."""
    sent = [
        replace(file, sender=sender, problems=[*file.problems])
        for file in files
        if not (file.is_side_file and names.is_receipt(file.path))
        for sender in names.senders(file.path) or _NO_SENDER
    ]
    groups = _grouped(sent, lambda one: [one.sender.key if one.sender else one.within or one.path])
    chosen = {one for group in groups for one in _chosen(group)}
    roll = [one for one in sent if one in chosen]
    for namesakes in _grouped(roll, lambda one: [one.student]):
        are_several = len(set(map(_person, namesakes))) > 1
        for file in namesakes:
            file.has_namesake = are_several
    _note_duplicates(roll)
    _note_shared_seeds(roll)
    return roll


def _grouped(
    files: Iterable[Submission], keys: Callable[[Submission], Iterable[Hashable]]
) -> list[list[Submission]]:
    groups = defaultdict(list)
    for file in files:
        for key in keys(file):
            groups[key].append(file)
    return list(groups.values())


def _chosen(files: list[Submission]) -> list[Submission]:
    """Of one student's files, or of those in one zip."""
    work = [one for one in files if not one.is_side_file]
    if not work:
        return files[:1]
    if not files[0].sender:
        return work
    best = max(map(_usefulness, work))
    useful = [one for one in work if _usefulness(one) == best]
    latest = max(map(_order, useful))
    newest = [one for one in useful if _order(one) == latest]
    # Of files that are equally late, any that hold the same answers are one.
    kept = [twins[0] for twins in _grouped(newest, lambda one: [frozenset(one.answers.items())])]
    first, name = kept[0], comparable_name(kept[0].typed_name)
    if later := [one for one in work if _order(one) > latest]:
        why = "has no answers" if later[-1].marks else "cannot be marked"
        first.problems.append(f"Earlier attempt: this is marked, since {later[-1].file} {why}.")
    strangers = (one for one in useful if one not in kept and one.seed != first.seed)
    if other := next((one for one in strangers if comparable_name(one.typed_name) != name), None):
        first.problems.append(f"Passed over: {other.file}, which has the name {other.typed_name}.")
    return kept


def _usefulness(file: Submission) -> tuple[bool, bool]:
    return bool(file.marks), bool(file.answers)


def _order(file: Submission) -> tuple[str, int]:
    assert file.sender
    return file.sender.order


def _person(file: Submission) -> str:
    return file.sender.key if file.sender else comparable_name(file.typed_name)


def _note_duplicates(roll: list[Submission]) -> None:
    named = [one for one in roll if one.marks and one.student]
    for twins in _grouped(named, lambda one: [_person(one)]):
        for file in twins if twins[1:] else ():
            other = twins[1] if file is twins[0] else twins[0]
            same = "student also handed in" if file.sender else "name is in"
            file.problems.append(f"Duplicate: the same {same} {_named(other, file, len(twins))}.")


def _note_shared_seeds(roll: list[Submission]) -> None:
    """In format 2 a new name was a new seed, but the first one's numbers stayed in the file."""
    noted: set[Submission] = set()
    for sharing in _grouped(roll, lambda one: filter(None, [one.seed, *one.numbers])):
        by_person = {_person(one): one for one in sharing}.values()
        distinct = list({one.path: one for one in by_person}.values())  # a group has one file
        for file in (one for one in sharing if one not in noted):
            others = (o for o in distinct if _person(o) != _person(file) and o.path != file.path)
            if other := next(others, None):
                noted.add(file)
                named = _named(other, file, len(distinct))
                file.problems.append(f"Same seed as {named}: one may be a copy of another.")


def _named(other: Submission, file: Submission, count: int) -> str:
    """The `other` and the rest of `count` files, among which is this `file`."""
    is_anothers = other.sender and _person(other) != _person(file)
    name = f"the file of {other.shown_name}" if is_anothers else other.file
    return f"{name} and {count - 2} more" if count > 2 else name
