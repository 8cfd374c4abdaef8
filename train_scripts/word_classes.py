"""Make graph/word_classes.json: `python -m modeling_oie.train_scripts.word_classes`.

Wikipedia's letter case tells common words from names. A linear probe of MiniLM's word embeddings, fitted to the
model-written seeds below, then sorts each kind further.
"""

import json
import re
from collections import Counter
from itertools import islice

import numpy as np
from transformers import AutoModel, AutoTokenizer

from modeling_oie import DEFAULT_MODEL
from modeling_oie.datasets_scripts.raw_text import CORPORA
from modeling_oie.graph.word_classes import FILE

_SENTENCES = 400_000
_NAMES = {
    "male": "john james peter paul david robert michael thomas george henry charles richard edward carlos juan pierre "
    "hans ivan ahmed ali mohammed giovanni luis karl otto samuel daniel steve tom joe kevin brian raj hiroshi sergei "
    "olaf marco andre felix hugo omar abdul vladimir albert arthur fred bruce eric ian jose pedro william",
    "female": "mary anna elizabeth sarah maria jane susan laura emma alice helen julia margaret catherine linda nancy "
    "barbara sophie olga elena rosa marie clara lucy emily rachel hannah ingrid carmen fatima irene diana anne betty "
    "amy lisa karen jennifer martha eva nina vera louise monica natalie priya",
    "surname": "smith johnson williams brown jones miller davis wilson anderson taylor thompson garcia martinez "
    "robinson clark lewis walker hall wright lopez schmidt weber fischer murphy kennedy nixon einstein mozart darwin "
    "hitler stalin kant shakespeare singh wang chen tanaka rossi cohen obama churchill dickens wagner freud reagan",
    "place": "london paris berlin tokyo china france germany india texas california ohio europe asia africa brazil "
    "canada mexico moscow rome madrid chicago boston sydney egypt kenya poland norway oslo vienna bavaria ontario "
    "scotland thames danube alps pacific sahara panama peru iran delhi beijing yorkshire toronto sicily",
    "organisation": "microsoft google ibm sony nasa nato bbc cnn toyota honda boeing intel unesco fifa nintendo "
    "disney nokia siemens fbi cia harvard yale mit nbc emi airbus samsung facebook nfl nba hamas opec pepsi reuters",
    "adjective": "american british french german chinese english italian spanish russian japanese indian european "
    "african canadian greek roman dutch swedish irish polish christian jewish islamic catholic soviet korean mexican "
    "australian brazilian turkish arab asian latin danish czech swiss buddhist victorian marxist persian",
    "other": "january march july october monday friday christmas easter bible internet dna tv cd dvd html linux "
    "olympics renaissance jupiter mars quran oscar grammy ii iii aids gdp phd usb mr dr st inc ltd",
}
_COMMON = {
    "person": "man woman boy girl father mother son daughter wife husband brother sister king queen president "
    "minister author writer singer actor actress teacher doctor lawyer judge scientist player coach leader officer "
    "student artist poet spokesman director chairman engineer driver soldier farmer friend child patient victim mayor "
    "owner people men women children workers students scientists officials residents voters researchers visitors "
    "parents",
    "group": "company government team band army committee party council police court group family club university "
    "agency firm board church crew ministry organization union staff parliament bank commission administration jury",
    "thing": "house city river book song album law idea water system method result year time war game film building "
    "road car island theory process problem study data table energy food money language history village species "
    "market houses books ideas results years problems cells cars roads methods run make take give large small new old "
    "quickly often however because with under said found built known important different political social the of and "
    "is was education policy attack school station power plan report work role number area name way part music art",
}


def _sorted_into(seeds: dict[str, str], words: list[str], vectors: dict[str, np.ndarray]) -> dict[str, list[str]]:
    known = [(word, number) for number, some in enumerate(seeds.values()) for word in some.split() if word in vectors]
    inputs, targets = np.stack([vectors[word] for word, _ in known]), np.eye(len(seeds))[[kind for _, kind in known]]
    weights = np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ targets)
    scores = {word: vectors[word] @ weights for word in words if word in vectors}
    kinds = {word: int(score.argmax()) for word, score in scores.items() if score.max() > 0.45} | dict(known)
    return {name: sorted(word for word in kinds if kinds[word] == number) for number, name in enumerate(seeds)}


def main() -> None:
    counts: Counter[str] = Counter()
    for sentence in islice(CORPORA["wikipedia"](), _SENTENCES):
        counts.update(re.findall(r"(?<=[a-z,] )[A-Za-z]+\b(?! [A-Z])", sentence))
        counts.update(re.findall(r"(?<=[a-z,] )[A-Z][A-Za-z]+(?= [A-Z])", sentence))
    words = {word.lower() for word in counts}
    capitalised = {word: counts[word.title()] + counts[word.upper()] for word in words}
    common = sorted(word for word in words if counts[word] >= max(3, capitalised[word] / 2))
    names = sorted(word for word in words if capitalised[word] >= max(2, counts[word] / 2))
    table = AutoModel.from_pretrained(DEFAULT_MODEL).get_input_embeddings().weight.detach().numpy()
    table = table - table.mean(0)
    table = np.pad(table / np.linalg.norm(table, axis=1, keepdims=True), [(0, 0), (0, 1)], constant_values=1)
    vectors = {word: table[index] for word, index in AutoTokenizer.from_pretrained(DEFAULT_MODEL).vocab.items()}
    classes = {"common": common, **_sorted_into(_NAMES, names, vectors), **_sorted_into(_COMMON, common, vectors)}
    kept = {name: " ".join(some) for name, some in classes.items() if name not in ("other", "thing")}
    FILE.write_text(json.dumps(kept, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
