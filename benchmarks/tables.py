"""Time and peak memory from a student's file to the first explorer: python benchmarks/tables.py [--quick]

Each case runs in a fresh process, imports included. "All" goes on to the other two penalties and the reports.
`--quick` leaves out the cases with ten times the rows.
"""

import json
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

CASES = [  # rows, features, form, two classes
    (100_000, 50, "csv", False),
    (1_000_000, 50, "csv", False),
    (200, 2_000, "csv", False),
    (2_000, 2_000, "csv", False),
    (100_000, 50, "brazilian", False),
    (100_000, 50, "parquet", False),
    (100_000, 50, "xlsx", False),
    (100_000, 50, "csv", True),
    (200, 2_000, "csv", True),
]


def write(path: Path, rows: int, features: int, form: str, classes: bool) -> None:
    """Features correlated at 0.2, with six decimals. Ten of them matter."""
    import numpy as np
    import pandas as pd

    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, features)) + 0.5 * rng.normal(size=(rows, 1))
    y = X[:, :10] @ rng.normal(size=10) + rng.normal(size=rows)
    frame = pd.DataFrame(X).add_prefix("preço ").assign(y=(y > 0).astype(int) if classes else y).round(6)
    if form == "parquet":
        frame.to_parquet(path)
    elif form == "xlsx":
        from openpyxl import Workbook

        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [list(frame.columns), *frame.to_numpy().tolist()]:
            sheet.append(row)
        book.save(path)
    elif form == "brazilian":
        frame.to_csv(path, index=False, sep=";", decimal=",", encoding="cp1252")
    else:
        frame.to_csv(path, index=False)


def measure(path: str) -> dict[str, float]:
    import psutil

    process, result = psutil.Process(), {"MB": 0.0}

    def watch() -> None:
        while True:
            result["MB"] = max(result["MB"], process.memory_info().rss / 1e6)
            time.sleep(0.005)

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    import lecture_lib as ll
    from lecture_lib.explorer import explore
    from lecture_lib.scenes.your_data import correlations, paths
    from lecture_lib.your_data import Analysis, coefficients, collinearity, scores

    analysis = Analysis(ll.read_table(path, "y"))
    result["read"] = time.perf_counter() - start
    correlations(analysis).png()
    collinearity(analysis)
    explore(paths(analysis, "ridge"))._repr_mimebundle_()
    result["explorer"] = time.perf_counter() - start
    for penalty in "lasso", "elastic_net":
        explore(paths(analysis, penalty))._repr_mimebundle_()
    scores(analysis)
    coefficients(analysis)
    return result | {"all": time.perf_counter() - start, "cpu": time.process_time()}


def main(quick: bool = False) -> None:
    print("| Table | File | Read (s) | First explorer (s) | All (s) | All, CPU (s) | Peak (MB) |")
    print("|---|---|---|---|---|---|---|")
    results = {}
    for case in CASES:
        rows, features, form, classes = case
        smaller = results.get((rows // 10, *case[1:]))
        if quick and smaller:
            continue
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table")
            write(path, *case)
            command = [sys.executable, __file__, "--measure", str(path)]
            results[case] = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        cells = [f"{rows:,} × {features:,}" + ", two classes" * classes, form]
        for key in "read", "explorer", "all", "cpu", "MB":
            value = results[case][key]
            growth = f" (×{value / smaller[key]:.1f})" if smaller else ""
            cells.append(f"{value:.{0 if key == 'MB' else 1}f}{growth}")
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    if "--measure" in sys.argv:
        print(json.dumps(measure(sys.argv[-1])))
    else:
        main(quick="--quick" in sys.argv)
