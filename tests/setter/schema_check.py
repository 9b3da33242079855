"""Holds the JSON Schema to the real loader. Prints each disagreement, and fails if there is one.

Usage: schema_check.py {examples|keys|choices|mistakes} GEN, in an empty folder.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import]
import yaml  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "configs/schema/problem.schema.json").read_text())
DEFINITIONS = SCHEMA["definitions"] | {"problem": SCHEMA}
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)

ODD = "zzzzzzzzzzzz"  # so far from any real word that the loader lists them all
INPUT = "input: [line: {n: 1..5}]\n"


def value(fields: str) -> str:
    return f"input: [a: {{{fields}, @}}]"


# For each map of the schema, a problem file that holds one. @ is where a further key goes.
PLACES = {
    "problem": INPUT + "@",
    "limits": INPUT + "limits: {@}",
    "source": INPUT + "tests: {g: {run: [{source: a.py, @}]}}",
    "game": INPUT + "solution: {game: puyo, @}",
    "grader": INPUT + "grader: {source: a.py, @}",
    "validator": INPUT + "validators: {run: a.py, @}",
    "comparison": INPUT + "checker: {@}",
    "kattis_comparison": INPUT + "checker: {name: kattis, @}",
    "jury_program": INPUT + "checker: {program: a.py, @}",
    "group": INPUT + "tests: {g: {@}}",
    "cost": INPUT + "tests: {g: {maximize: {@}}}",
    "steering": INPUT + "tests: {g: {with: {n: {@}}}}",
    "statement": "input: [{line: {n: 1}, @}]",
    "repeat": "input: [{repeat: 2, line: {n: 1}, @}]",
    "prime": value("prime: 2..9"),
    "decimal": value("decimal: 0..1"),
    "word": value("word: x"),
    "char": value("char: x"),
    "string": value("string: 2, of: ab"),
    "digits": value("digits: 2"),
    "array": value("array: 2, of: 1..9"),
    "permutation": value("permutation: 2"),
    "matrix": value("matrix: [2, 2], of: 1"),
    "grid": value("grid: [2, 2], of: ab"),
    "tree": value("tree: 2"),
    "graph": value("graph: [2, 1]"),
    "pattern": value("pattern: a+"),
    "pick": value("pick: b"),
    "pool": value("pool: b, of: 1..9"),
    "polygon": value("polygon: 3, of: 1..9"),
    "points": value("points: 3, of: 1..9"),
}
# Keys that turn a map into another of the schema's, and that the loader suggests as well.
SWITCHES = {"comparison": {"program"}, "statement": {"repeat", "until"},
            "game": {"source", "language", "include"}}

OTHER_FILES = {"problems", "languages", "matrix", "exclude"}  # keys of sweeps and the like

MISTAKES = (
    "name: no input",
    INPUT + "limits: {time: 2}",
    INPUT + "tests: {g: {count: -1}}",
    INPUT + "tests: {g: {score: best}}",
    INPUT + "tests: {g: {with: {n: {shape: round}}}}",
    "input: [lien: {n: 1..5}]",
    "input: [a: {grid: [1, 2, 3], of: ab}]",
    "input: [line: {a: {aray: 3, of: 1}}]",
)


def run_gen(text: str) -> subprocess.CompletedProcess[str]:
    Path("a.py").write_text("print(1)\n")
    Path("p.yaml").write_text(text + "\n")
    return subprocess.run([sys.argv[2], "p.yaml"], capture_output=True, text=True, check=False)


def offered_by_loader(text: str) -> set[str]:
    message = run_gen(text).stderr
    listed = re.search(r"expected one of (.*)", message)
    return set(listed[1].split(", ")) if listed else {message}


def compare(what: str, schema: set[str], loader: set[str]) -> Iterator[str]:
    if schema != loader:
        yield f"{what}: only the schema has {schema - loader}, only the loader {loader - schema}"


def documents() -> Iterator[tuple[str, Any]]:
    for file in sorted(ROOT.glob("configs/*.yaml")) + sorted(Path().glob("*.yaml")):
        yield str(file), yaml.safe_load(file.read_text())
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text() if page.exists() else ""
        for block in re.findall(r"^```yaml\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            yield f"{page}:\n{block}", yaml.safe_load(block)


def examples() -> Iterator[str]:
    """A fragment counts if it has a key of a problem file, and no key of another kind of file."""
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    checked = 0
    for name, document in documents():
        keys = set(document) if isinstance(document, dict) else set()
        if keys & OTHER_FILES or not keys & set(SCHEMA["properties"]):
            continue
        checked += 1
        error = jsonschema.exceptions.best_match(VALIDATOR.iter_errors({"input": []} | document))
        if error:
            yield f"{name}: at {list(error.absolute_path)}: {error.message}"
    if checked < 20:
        yield f"only {checked} examples were found"


def keys() -> Iterator[str]:
    maps = {name for name, definition in DEFINITIONS.items() if "properties" in definition}
    yield from compare("maps", maps, set(PLACES))
    for name, place in PLACES.items():
        text = place.replace("@", f"{ODD}: 1")
        listed = set(DEFINITIONS[name]["properties"]) | SWITCHES.get(name, set())
        yield from compare(name, listed, offered_by_loader(text))
        if VALIDATOR.is_valid(yaml.safe_load(text)):
            yield f"{name}: the schema takes an unknown key"


def choices() -> Iterator[str]:
    shapes: set[str] = set()
    for kind in ("array: 2, of: 1..9", "string: 2, of: ab", "tree: 2", "graph: [2, 1]",
                 "grid: [2, 2], of: ab", "points: 2, of: 1..9"):
        steered = f"input: [a: {{{kind}}}]\ntests: {{g: {{with: {{a: {{shape: {ODD}}}}}}}}}"
        shapes |= offered_by_loader(steered)
    yield from compare("shapes", set(DEFINITIONS["shape"]["enum"]), shapes)
    yield from compare("checkers", set(DEFINITIONS["checker_name"]["enum"]),
                       offered_by_loader(f"{INPUT}checker: {ODD}"))
    for name, key in (("group", "score"), ("steering", "split"), ("validator", "protocol"),
                      ("jury_program", "protocol"), ("tree", "format"), ("polygon", "order")):
        yield from compare(f"{name}.{key}", set(DEFINITIONS[name]["properties"][key]["enum"]),
                           offered_by_loader(PLACES[name].replace("@", f"{key}: {ODD}")))


def mistakes() -> Iterator[str]:
    for text in MISTAKES:
        if VALIDATOR.is_valid(yaml.safe_load(text)) or run_gen(text).returncode != 2:
            yield f"the schema and the loader should both refuse:\n{text}"


if __name__ == "__main__":
    checks = {check.__name__: check for check in (examples, keys, choices, mistakes)}
    faults = list(checks[sys.argv[1]]())
    print("\n".join(faults), end="")
    sys.exit(1 if faults else 0)
