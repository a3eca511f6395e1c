import csv
import io
from collections import Counter, defaultdict
from statistics import mean, median
from typing import Any

from skillyard import Context
from table import Column, read_columns

SHOWN_GROUPS = 20


def describe(column: Column) -> dict[str, Any]:
    described = {"name": column.name, "empty": column.cells.count("")}
    if column.numbers is None:
        counts = Counter(cell for cell in column.cells if cell)
        commonest = [{"value": value[:200], "rows": rows} for value, rows in counts.most_common(3)]
        return {**described, "type": "text", "distinct": len(counts), "commonest": commonest}
    numbers = [number for number in column.numbers if number is not None]
    figures = {"min": min(numbers), "max": max(numbers), "sum": sum(numbers), "median": median(numbers)}
    return {**described, "type": "number", **figures, "mean": float(mean(numbers))}


def group(key: Column, columns: list[Column]) -> list[dict[str, Any]]:
    """The largest groups come first."""
    places = defaultdict(list)
    for index, cell in enumerate(key.cells):
        places[cell].append(index)
    summed = {column.name: column.numbers for column in columns if column.numbers and column is not key}
    return [
        {
            "value": value,
            "rows": len(rows),
            "sums": {name: sum(numbers[row] or 0 for row in rows) for name, numbers in summed.items()},
        }
        for value, rows in sorted(places.items(), key=lambda item: -len(item[1]))
    ]


def as_csv(key: Column, groups: list[dict[str, Any]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([key.name, "rows", *groups[0]["sums"]])
    writer.writerows([each["value"], each["rows"], *each["sums"].values()] for each in groups)
    return file.getvalue()


def run(params: dict[str, Any], context: Context) -> dict[str, Any]:
    try:
        columns = read_columns(context.extract(artifact=params["file"]), params["decimal_comma"])
    except csv.Error as error:
        return {"success": False, "error": f"The file cannot be read as CSV: {error}. Ask the user to check it."}
    summary = {"rows": len(columns[0].cells), "columns": [describe(column) for column in columns]}
    if "group_by" not in params:
        return summary

    key = next((column for column in columns if column.name == params["group_by"]), None)
    if key is None:
        names = ", ".join(column.name for column in columns)
        context.fail(f'There is no column "{params["group_by"]}". Use one of: {names}.')
    groups = group(key, columns)
    totals = context.artifact(name="totals.csv", content=as_csv(key, groups), media_type="text/csv")
    return {**summary, "group_count": len(groups), "groups": groups[:SHOWN_GROUPS], "totals_file": totals.id}
