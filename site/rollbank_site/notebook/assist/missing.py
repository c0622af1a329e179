"""What to use in place of a well-known library that can't run on this site."""

_CHARTS = """from rollbank_lessons import bar_chart, histogram, line_chart

histogram([2, 3, 3, 5], title="My rolls", x_label="Score")
bar_chart({"green": 3, "yellow": 2, "red": 1})
line_chart([1, 2, 3], [10, 40, 90])"""
_TABLES = """import csv
from rollbank_lessons import table

with open("data.csv") as file:  # for pd.read_csv
    headings, *rows = csv.reader(file)
table(rows, headings)"""
_STATISTICS = """from math import comb
from statistics import NormalDist, correlation, linear_regression

comb(10, 3) * 0.5**3 * 0.5**7  # for binom.pmf(3, 10, 0.5)
NormalDist(0, 1).cdf(1.96)  # for norm.cdf(1.96)"""
_FRACTIONS = """from fractions import Fraction

Fraction(1, 6) + Fraction(1, 3)"""
_SLIDERS = """import panel as pn

pn.interact(lambda dice=3: 6**dice, dice=(1, 10))"""
_LAYOUT = """import panel as pn

pn.Column(pn.Row("one", "two"), "three")"""
_DISPLAY = """display("display() needs no import.")"""

_CHART_WORDS = "{} can't run on this site. Each of these lines draws a chart instead:"
_NH3_WORDS = (
    "This Panel object needs the package nh3, which can't run on this site. "
    "For a layout, use Row and Column:"
)
_ADVICE = {
    "matplotlib": (_CHART_WORDS.format("Matplotlib"), _CHARTS),
    "pylab": (_CHART_WORDS.format("Matplotlib"), _CHARTS),
    "seaborn": (_CHART_WORDS.format("Seaborn"), _CHARTS),
    "plotly": (_CHART_WORDS.format("Plotly"), _CHARTS),
    "pandas": ("pandas can't run on this site. Read a file and show a table like this:", _TABLES),
    "scipy": ("SciPy can't run on this site. Python has these of its own:", _STATISTICS),
    "sympy": ("SymPy can't run on this site. For exact fractions, use this:", _FRACTIONS),
    "ipywidgets": ("ipywidgets can't run on this site. Make a slider like this:", _SLIDERS),
    "nh3": (_NH3_WORDS, _LAYOUT),
    "IPython": ("IPython's modules aren't on this site. Show a value like this:", _DISPLAY),
}


def advice(module: str) -> tuple[str, str] | None:
    """Return a sentence about `module` and the code to use instead, or None if we have none."""
    return _ADVICE.get(module.partition(".")[0])
