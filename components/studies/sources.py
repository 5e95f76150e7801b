"""The four papers and the three data sets, cited as far as their own texts allow."""

from dataclasses import dataclass

from models.studies.explore.subject import Grouping


@dataclass(frozen=True)
class Source:
    """A short name, the citation, and an address where there is one."""

    name: str
    text: str
    link: str | None = None


PAPERS = {
    "blanc-de-noir": Source(
        "Blanc de Noir",
        "Hensel M, Vestner J, Fahrer J and Durner D (2025). Evaluation of machine learning "
        "algorithms to classify Blanc de noir wines with spectrophotometric data. "
        "Am J Enol Vitic 76:0760006.",
        "https://doi.org/10.5344/ajev.2024.24029",
    ),
    "cultivar": Source(
        "Cultivar",
        "Feature Selection and Regularization in Multi-Class Classification: An Empirical Study of "
        "One-vs-Rest Logistic Regression with Gradient Descent Optimization and L1 Sparsity "
        "Constraints. (Our copy gives no authors, journal or year.)",
    ),
    "quality": Source(
        "Quality",
        "Exploring Predictive Modeling for Food Quality Enhancement: A Case Study on Wine. "
        "(Our copy gives no authors, journal or year.)",
    ),
    "ensemble": Source(
        "Ensemble",
        "Dodda Abhiram, Yellanki Ekantha Sai Sundar and Siddharth Mahesh Balijepally. "
        "Ensemble-Based Wine Quality Detection using Hybrid Machine Learning Models. "
        "IJERTV13IS080102, CC BY 4.0.",
    ),
}

_QUALITY_DATA = Source(
    "Red and white wines",
    "Cortez et al. (2009). Wine Quality. UCI Machine Learning Repository, CC BY 4.0.",
)
_CULTIVAR_DATA = Source(
    "Cultivar wines",
    "Forina et al. (1991). Wine, from PARVUS. UCI Machine Learning Repository.",
    "https://archive.ics.uci.edu/ml/machine-learning-databases/wine/wine.data",
)
_REFERENCE_DATA = Source(
    "Reference wines",
    "Hensel et al. (2025). The study's 176 colours, published with its app and without a licence.",
    "https://github.com/Der-Hensel/Blanc_de_Noir_check",
)
DATA_SETS = {
    Grouping.SCORE: _QUALITY_DATA,
    Grouping.CULTIVAR: _CULTIVAR_DATA,
    Grouping.STYLE: _REFERENCE_DATA,
}
