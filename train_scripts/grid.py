"""A grid of runs that share a recipe and differ along named axes. docs/grids.md describes the file."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field, ValidationError

from modeling_oie.configuration_tagger import ImpossibleBlocks
from modeling_oie.datasets_scripts.user_data import describe
from modeling_oie.train_scripts.recipe import Data, Recipe, Section, find_yaml, read_yaml, with_paths_from

GRID_FOLDER = Path(__file__).parent / "grids"

Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9.-]*$")]  # it becomes part of a folder's name
Selection = Mapping[str, Sequence[str]]  # some values of some axes; the other axes keep their first value


class Run(NamedTuple):
    setting: dict[str, str]  # a value for each axis
    recipe: Recipe

    @property
    def name(self) -> str:
        return "_".join(self.setting.values())


class Grid(Section):
    recipe: dict[str, Any]
    axes: dict[str, dict[Name, dict[str, Any]]] = Field(min_length=1)  # each value's changes to the recipe
    parts: list[dict[str, list[str]]] = Field(min_length=1)
    scores: list[Data] = Field(min_length=1)
    spans: Data | None = None
    copying: Data | None = None
    paired: tuple[str, ...] = ()  # axes whose values are tested against their first

    def runs(self, selections: Sequence[Selection], path: Path) -> list[Run]:
        """Impossible combinations are passed over, unless nothing else was selected."""
        runs, refusal = {}, ""
        for setting in (setting for selection in selections for setting in self._settings(selection)):
            settings = self.recipe
            for axis, value in setting.items():
                settings = _merged(settings, self.axes[axis][value])
            try:
                run = Run(setting, with_paths_from(path, Recipe.model_validate(settings)))
                runs[run.name] = run
            except ValidationError as error:
                refusal = f"{path}: recipe: {describe(error)}"
                if not isinstance(error.errors()[0].get("ctx", {}).get("error"), ImpossibleBlocks):
                    raise ValueError(refusal) from None
        if not runs:
            raise ValueError(refusal)
        return list(runs.values())

    def _settings(self, selection: Selection) -> Iterator[dict[str, str]]:
        for axis, values in selection.items():
            if axis not in self.axes:
                raise ValueError(f"The grid has no axis {axis!r}; it has {', '.join(self.axes)}.")
            if not values or set(values) - {"all", *self.axes[axis]}:
                raise ValueError(f"{axis}={','.join(values)}: the values are {', '.join(self.axes[axis])} and all.")
        options = []
        for axis, known in self.axes.items():
            values = selection.get(axis, list(known)[:1])
            options.append(list(known) if "all" in values else values)
        return (dict(zip(self.axes, values, strict=True)) for values in product(*options))


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    nested = {key for key in base.keys() & changes.keys() if all(isinstance(d[key], dict) for d in (base, changes))}
    return {**base, **changes, **{key: _merged(base[key], changes[key]) for key in nested}}


def load_grid(name: str, selection: Selection | None = None) -> tuple[Grid, list[Run]]:
    """A built-in grid by name, or a YAML file, with the selected runs or else those of its own `parts`."""
    path = find_yaml(name, GRID_FOLDER, "grid")
    grid = read_yaml(path, Grid)
    if unknown := set(grid.paired) - grid.axes.keys():
        raise ValueError(f"{path}: paired: there is no axis {', '.join(unknown)}")
    for data in (*grid.scores, *filter(None, [grid.spans, grid.copying])):
        data.file = data.file and path.parent / data.file
    return grid, grid.runs([selection] if selection else grid.parts, path)
