"""Runs the action's shell steps as a runner would. Usage: action.py FOLDER [INPUT=VALUE...]"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

action = yaml.safe_load((Path(sys.argv[1]) / "action.yml").read_text())
values = {f"inputs.{name}": entry["default"] for name, entry in action["inputs"].items()}
values |= {f"inputs.{name}": value for name, value in (word.split("=", 1) for word in sys.argv[2:])}
values["github.action_repository"] = "someone/vpfx-lint"


def evaluate(expression):
    if "==" in expression:
        name, wanted = expression.split(" == ")
        return values[name] == wanted.strip("'")
    return next(filter(None, (values.get(name) for name in expression.split(" || "))), "")


for step in action["runs"]["steps"]:
    if "run" not in step or ("if" in step and not evaluate(step["if"])):
        continue
    given = {name: re.sub(r"\$\{\{ (.*?) }}", lambda found: evaluate(found[1]), text) for name, text in step.get("env", {}).items()}
    with tempfile.NamedTemporaryFile("r") as outputs:
        env = os.environ | given | {"GITHUB_ACTION_PATH": sys.argv[1], "GITHUB_OUTPUT": outputs.name}
        if status := subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=env).returncode:
            sys.exit(status)
        for line in outputs.read().splitlines():
            print("output", line)
            name, value = line.split("=", 1)
            values[f"steps.{step['id']}.outputs.{name}"] = value
