"""The plain way to judge a table: `python -m benchmarks.table_baseline MODEL CSV`."""

import pickle
import sys
from pathlib import Path

import pandas as pd

if __name__ == "__main__":
    model, table = pickle.loads(Path(sys.argv[1]).read_bytes()), pd.read_csv(sys.argv[2])
    table["answer"] = model.predict(table.to_numpy())
    table.to_json(sys.stdout, orient="records")
