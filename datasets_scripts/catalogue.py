"""Every data set, by name."""

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.datasets_scripts.cloze import LAMA, Wiki27KCloze
from modeling_oie.datasets_scripts.cycleoie import CycleOIE
from modeling_oie.datasets_scripts.knowledge_graphs import Wiki27K, Wikidata5M
from modeling_oie.datasets_scripts.lsoie import LSOIE
from modeling_oie.datasets_scripts.neural_oie import NeuralOIE
from modeling_oie.datasets_scripts.oie2016 import OIE2016
from modeling_oie.datasets_scripts.parse_labelled import ParseLabelled
from modeling_oie.datasets_scripts.re_oie2016 import ReOIE2016

BUILDERS: dict[str, type[OIEBuilder]] = {
    builder.NAME: builder
    for builder in (
        CaRB,
        OIE2016,
        ReOIE2016,
        LSOIE,
        NeuralOIE,
        CycleOIE,
        ParseLabelled,
        Wiki27K,
        Wikidata5M,
        LAMA,
        Wiki27KCloze,
    )
}


def find_builder(name: str) -> type[OIEBuilder]:
    if name not in BUILDERS:
        raise ValueError(f"There is no data set {name!r}; there are {', '.join(BUILDERS)}.")
    return BUILDERS[name]
