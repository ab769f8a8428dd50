"""What the language server makes of a pack, as JSON. Usage: ask_editor.py PACK FILE CODE...

It saves FILE, and waits until that has findings of these codes.
"""

import json
import sys
from pathlib import Path

from drivers.clients import Editor

pack, name, codes = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
uri = (pack / name).as_uri()
text = (pack / name).read_text()
editor = Editor(["vpfx-lint"], {"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}})


def actions(span, kind):
    return editor.ask("textDocument/codeAction", textDocument={"uri": uri}, range=span, context={"only": [kind]})["result"]


def fix_of(found):
    fixes = [one for one in actions(found["range"], "quickfix") if not one["title"].startswith("Ignore")]
    return ("safe" if fixes[0].get("isPreferred") else "unsafe") if fixes else "none"


def offset_of(at):
    return sum(len(line) + 1 for line in text.split("\n")[:at["line"]]) + at["character"]


def after_safe_fixes():
    start = {"line": 0, "character": 0}
    (action,) = actions({"start": start, "end": start}, "source.fixAll") or [{"edit": {"changes": {}}}]
    result = text
    for change in sorted(action["edit"]["changes"].get(uri, []), key=lambda one: -offset_of(one["range"]["start"])):
        result = result[:offset_of(change["range"]["start"])] + change["newText"] + result[offset_of(change["range"]["end"]):]
    return result


def has_codes(message):
    published = message.get("params", {})
    return published.get("uri") == uri and [one["code"] for one in published["diagnostics"]] == codes


editor.type(uri, text, opening=True)
editor.tell("textDocument/didSave", textDocument={"uri": uri})
findings = [{"code": one["code"], "severity": ["error", "warning", "note"][one["severity"] - 1], "line": one["range"]["start"]["line"] + 1,
             "fix": fix_of(one)} for one in editor.wait(has_codes)["params"]["diagnostics"]]
fixed = after_safe_fixes()
refusal = editor.ask("workspace/executeCommand", command="vpfx-lint.zip", arguments=[uri]).get("error", {}).get("message")
print(json.dumps({"findings": findings, "fixed": fixed, "refusal": refusal}))
sys.exit(editor.close())
