"""What a lab's files hold, before anything is stored."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from data.combining import among, identities, in_terms_of, join
from data.dataset import Dataset
from data.errors import InputError, Problem
from data.messages import say
from data.uploads import Upload
from models.family import Family
from service import registry
from service.heavy import child
from service.retraining.intake import Read, intake

_LONGEST_NAME = 80


@dataclass(frozen=True)
class Preview:
    """The wines taken from some files, and the rows refused."""

    family: Family[Any]
    name: str
    wines: Dataset
    refused: list[Problem]

    @classmethod
    def of(cls, family: Family[Any], uploads: Iterable[Upload], *, in_child: bool = False) -> Self:
        """Read the files, `in_child` for a server. Raises `InputError` if they are of no use."""
        if family.study_of:
            raise InputError("admin.study_takes_no_table", family=family.study_of.name)
        # They wait on disk, so that the two processes do not each hold copies.
        with tempfile.TemporaryDirectory() as folder:
            files = [_put_aside(each, Path(folder, str(at))) for at, each in enumerate(uploads)]
            if len(files) > 1 and not intake(family).many_files:
                raise InputError("admin.one_table")
            read = child.run(_read, family.name, files) if in_child else _read(family.name, files)
        name = "".join(filter(str.isprintable, files[0][0][:_LONGEST_NAME]))
        if len(files) > 1:
            name = say("names.and_more", names=name, more=len(files) - 1)
        return cls(family, name, *read)

    @property
    def repeats(self) -> int:
        """How many rows have the very values of an earlier one."""
        return len(self.wines) - len(set(identities(self.wines)))

    @property
    def already_built_in(self) -> int:
        """How many rows have the very values of a built-in wine."""
        try:
            builtin = require_builtin(self.family)
            alike = in_terms_of(self.wines, builtin.measurements)
        except InputError:
            return 0
        return int(among(alike, set(identities(builtin))).sum())

    @property
    def class_counts(self) -> dict[str, tuple[int, int]]:
        """Each class's wines in these files, and among the built-in ones."""
        rules, builtin = intake(self.family), registry.builtin_wines(self.family)
        own = Counter(self.wines.labels.tolist())
        shipped = Counter(builtin.labels.tolist() if builtin else [])
        labels = self.family.requirements.classes or sorted({*own, *shipped})
        return {rules.class_name(label): (own[label], shipped[label]) for label in labels}

    def require_usable(self, *, with_builtin: bool) -> None:
        """Refuse wines that could not be trained on, alone or beside the built-in ones."""
        if not self.wines:
            raise InputError("admin.no_usable_wine", name=self.name)
        builtin = [require_builtin(self.family)] if with_builtin else []
        self.family.requirements.check(join([self.wines, *builtin]))


def _put_aside(upload: Upload, path: Path) -> tuple[str, Path]:
    path.write_bytes(upload.content)
    return upload.name, path


def _read(name: str, files: Sequence[tuple[str, Path]]) -> Read:
    family = registry.family_named(name)
    return intake(family).read(
        family, [Upload(called, path.read_bytes()) for called, path in files]
    )


def require_builtin(family: Family[Any]) -> Dataset:
    """A family's built-in wines, or a message on how to get them."""
    if (wines := registry.builtin_wines(family)) is None:
        raise InputError("reference.needed")
    return wines
