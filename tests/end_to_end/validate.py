"""Holds JSON or TOML files against a JSON Schema. Usage: validate.py SCHEMA FILE..."""

import json
import sys
import tomllib
from pathlib import Path

import jsonschema

schema = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
validator = jsonschema.validators.validator_for(schema)
validator.check_schema(schema)
failed = False
for name in sys.argv[2:]:
    text = Path(name).read_text(encoding="utf-8")
    for error in validator(schema).iter_errors(tomllib.loads(text) if name.endswith(".toml") else json.loads(text)):
        print(f"{name}: {error.json_path}: {error.message[:200]}")
        failed = True
print("invalid" if failed else f"{len(sys.argv) - 2} valid")
sys.exit(failed)
