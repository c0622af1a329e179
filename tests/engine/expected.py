"""Values computed from the rules by two separate solvers, and some that are published."""

import json
from pathlib import Path

FIGURES = json.loads(Path(__file__).with_name("figures.json").read_text(encoding="utf-8"))
