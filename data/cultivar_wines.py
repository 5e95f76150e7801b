"""UCI Wine: 178 Piedmont wines of three cultivars (Forina et al., CC BY 4.0)."""

from functools import cache

import numpy as np

from data.dataset import SETS_FOLDER, Dataset
from data.measurements import Measurement
from data.tables import TextColumn

# The source states no units. Those given are the paper's; where it has none, neither do we.
# The upper bounds are far past any wine. They tell that a hue of “1,040” is not in the thousands.
ASSAYS = (
    Measurement("alcohol", "Alcohol", "% vol", 2, 0, 100),
    Measurement("malic_acid", "Malic acid", "g/L", 2, 0, 100),
    Measurement("ash", "Ash", "g/L", 2, 0, 100),
    Measurement("alcalinity_of_ash", "Alcalinity of ash", decimals=1, low=0, high=500),
    Measurement("magnesium", "Magnesium", "mg/L", 0, 0),
    Measurement("total_phenols", "Total phenols", low=0, high=100),
    Measurement("flavanoids", "Flavanoids", low=0, high=100),
    Measurement("nonflavanoid_phenols", "Nonflavanoid phenols", low=0, high=100),
    Measurement("proanthocyanins", "Proanthocyanins", low=0, high=100),
    Measurement("colour_intensity", "Colour intensity", low=0, high=100),
    Measurement("hue", "Hue", low=0, high=100),
    Measurement("od280_od315", "OD280/OD315", low=0, high=100),
    # No wine has so little, which tells that a proline of “1,120” is in the thousands.
    Measurement("proline", "Proline", "mg/L", 0, 10),
)
CULTIVAR_LABEL = TextColumn("cultivar", ("class", "variety", "grape", "target", "rebsorte"))
PRICE = Measurement("price", "A price", "$", 2, 0, 1_000_000)


@cache
def cultivar_wines() -> Dataset:
    """The wines in their published order, labelled Barolo, Grignolino or Barbera."""
    cells = np.loadtxt(SETS_FOLDER / "wine.csv", dtype=str, delimiter=",", skiprows=1)
    return Dataset(ASSAYS, cells[:, :-1].astype(float), cells[:, -1])
