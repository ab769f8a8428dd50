"""The language server, as an editor uses it. Run by server.sh."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

from drivers.clients import Editor

ROOT = Path(os.environ["root"])
ABLE = {"textDocument": {"hover": {"contentFormat": ["markdown"]}, "codeAction": {"codeActionLiteralSupport": {}},
                         "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}, "publishDiagnostics": {"tagSupport": {"valueSet": [1]}},
                         "completion": {"completionItem": {"snippetSupport": True}}},
        "workspace": {"applyEdit": True}}
TINT = "shaders/tint.fsh"
EFFECT, OTHER = "assets/minecraft/post_effect/end_of_frame.json", "assets/demo/post_effect/other.json"
LOOK = "assets/demo/shaders/post/look.fsh"


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.pack = shutil.copytree(ROOT / "fixtures/valid/two_pass", self.folder / "my pack \u5149 100%")
        self.start(ABLE)

    def start(self, capabilities=None):
        editor = self.editor = Editor(["vpfx-lint"], capabilities)
        self.addCleanup(lambda: self.assertEqual(editor.close(), 0))
        self.texts = {}

    def uri(self, name):
        return (self.pack / name).as_uri()

    def edit(self, name, old="", new=""):
        """Changes the saved text, without saving. A `|` in the new text is the cursor."""
        text = (self.pack / name).read_text("utf-8-sig").replace(old, new, 1)
        self.assertIn(new, text)
        lines = text[:text.find("|")].split("\n")
        self.at = {"textDocument": {"uri": self.uri(name)},
                   "position": {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}}
        opening, self.texts[name] = name not in self.texts, text.replace("|", "")
        return self.editor.type(self.uri(name), self.texts[name], opening)

    def ask(self, method, name, old, new, **more):
        self.edit(name, old, new)
        answer = self.editor.ask("textDocument/" + method, **self.at, **more)
        return answer["result"] if "result" in answer else answer["error"]["message"]

    def published(self, name, codes):
        def matches(message):
            found = message.get("params", {})
            return found.get("uri") == self.uri(name) and [one.get("code") for one in found["diagnostics"]] == codes
        return self.editor.wait(matches)["params"]["diagnostics"]

    def applied(self, edit):
        """The texts that an edit changes, by file name."""
        result = {}
        for name in (file.relative_to(self.pack).as_posix() for file in self.pack.rglob("*")):
            for change in sorted(edit["changes"].get(self.uri(name), []), key=lambda one: tuple(one["range"]["start"][k] for k in ("line", "character")))[::-1]:
                text = result.get(name) or self.texts.get(name) or (self.pack / name).read_text()
                start, end = (sum(len(line) + 1 for line in text.split("\n")[:at["line"]]) + at["character"]
                              for at in (change["range"]["start"], change["range"]["end"]))
                result[name] = text[:start] + change["newText"] + text[end:]
        return result

    def lint(self, texts):
        for name, text in texts.items():
            (self.pack / name).write_text(text)
        report = subprocess.run(["vpfx-lint", "--format", "json", self.pack], capture_output=True).stdout
        return [found["code"] for found in json.loads(report)["packs"][0]["diagnostics"]]

    def test_unsaved_text_is_linted_across_the_pack_and_in_several_packs(self):
        self.assertEqual(self.edit("shaders/finish.fsh"), [])
        self.edit("post_effect/main.json", '"Half"', '"Other"')
        self.published("shaders/finish.fsh", ["S104"])
        self.assertEqual([one["code"] for one in self.edit("shaders/lib/tone.glsl", "return", "return nope +")], ["S101"])
        other = shutil.copytree(ROOT / "fixtures/valid/one_pass", self.folder / "other")
        self.assertEqual(self.editor.type((other / "pack.json").as_uri(), "{", True)[0]["source"], "vpfx-lint")
        self.editor.tell("textDocument/didClose", textDocument={"uri": self.uri("shaders/lib/tone.glsl")})
        self.published("shaders/lib/tone.glsl", [])

    def open_resource_pack(self):
        """It has a second effect, with the same shaders."""
        self.pack = shutil.copytree(ROOT / "fixtures/valid/resource_pack", self.folder / "resources")
        (self.pack / OTHER).parent.mkdir(parents=True)
        (self.pack / OTHER).write_text((self.pack / EFFECT).read_text().replace("1.0}", "0.25}"))

    def test_a_resource_packs_values_and_members_lead_to_one_another(self):
        self.open_resource_pack()

        def lines(places):
            return [(place["uri"], place["range"]["start"]["line"]) for place in places]
        self.assertEqual(lines(self.ask("definition", OTHER, '"value": 0.25', '"value": 0.|25')), [(self.uri(LOOK), 13)])
        self.assertIn("float Strength", self.ask("hover", OTHER, '"value": 0.25', '"value": 0.|25')["contents"]["value"])
        self.assertEqual(lines(self.ask("definition", LOOK, "vec3 Tint", "vec3 Ti|nt")), [(self.uri(EFFECT), 16)])
        self.assertIn("1, 0.9, 0.8", self.ask("hover", LOOK, "vec3 Tint", "vec3 Ti|nt")["contents"]["value"])
        self.assertIn((self.uri(OTHER), 16), lines(self.ask("references", LOOK, "vec3 Tint", "vec3 Ti|nt")))
        self.assertIn("minecraft:post/invert", {item["label"] for item in self.ask("completion", OTHER, "demo:post/look", "|")})

    def test_a_rename_in_a_resource_pack_reaches_every_effect(self):
        self.open_resource_pack()
        for name, old, new, files in ((LOOK, "D PaperSampler", "D Paper|Sampler", 3), (EFFECT, '"Tint"', '"Ti|nt"', 3), (OTHER, '"swap": {', '"sw|ap": {', 1)):
            changed = self.applied(self.ask("rename", name, old, new, newName=f"fresh{files}{len(old)}"))
            self.assertEqual(len(changed), files)
            self.assertEqual(self.lint(changed), [])
            self.start(ABLE)
        self.assertIn("built in", self.ask("rename", EFFECT, '"In", "target": "swap"', '"I|n", "target": "swap"', newName="fresh"))

    def test_a_resource_packs_missing_values_have_a_quick_fix(self):
        self.open_resource_pack()
        found, _of_other_effect = self.edit(LOOK, "void main", "layout(std140) uniform More { vec2 Shift; };\nvoid main")
        self.assertEqual(found["code"], "S108")
        actions = self.editor.ask("textDocument/codeAction", textDocument={"uri": self.uri(LOOK)}, range=found["range"], context={"diagnostics": []})["result"]
        self.assertIn('{"name": "Shift", "type": "vec2", "value": [1.0, 1.0]}', self.applied(actions[0]["edit"])[EFFECT])

    def test_positions_count_in_the_agreed_units_and_a_bom_takes_none(self):
        change = "shaders/tint.fsh", "    float warmth = 0.9", "/*\U0001F304\u00e9*/ float warmth = nope"
        self.assertEqual(self.edit(*change)[0]["range"]["start"], {"line": 5, "character": 23})
        start, end = ({"line": 5, "character": column} for column in (23, 27))
        self.editor.tell("textDocument/didChange", textDocument={"uri": self.uri(change[0]), "version": 99},
                         contentChanges=[{"range": {"start": start, "end": end}, "text": "0.5"}])
        self.published(change[0], [])
        self.start({"general": {"positionEncodings": ["utf-8"]}})
        self.assertEqual(self.edit(*change)[0]["range"]["start"], {"line": 5, "character": 26})
        (self.pack / "pack.json").write_text((self.pack / "pack.json").read_text(), "utf-8-sig")
        self.assertEqual(self.edit("pack.json", "{", '{"x": 1,')[0]["range"]["start"], {"line": 0, "character": 1})

    def test_the_disk_and_the_config_are_followed_and_a_save_runs_deep(self):
        self.assertEqual(self.edit("shaders/tint.fsh", "0.9", "sqrt(uv.x - 0.5)"), [])
        self.save("shaders/tint.fsh")
        self.assertIn("Seen in scene", self.published("shaders/tint.fsh", ["U103"])[0]["message"])
        self.editor.unread.clear()
        (self.pack / "vpfx-lint.toml").write_text("ignore = ['U']\n")
        (self.pack / "shaders/lib/tone.glsl").unlink()
        self.published("shaders/finish.fsh", ["S005"])
        (self.pack / "vpfx-lint.toml").write_text("ignor = 1\n")
        self.assertIn("vpfx-lint.toml:1", self.published("pack.json", [None])[0]["message"])

    def test_a_quick_fix_and_ignoring_and_fix_all_each_remove_the_finding(self):
        found = self.edit("shaders/tint.fsh", "0.9", "smoothstep(1.0, 0.0, uv.x)")
        actions = self.editor.ask("textDocument/codeAction", textDocument=self.at["textDocument"], range=found[0]["range"], context={})["result"]
        self.assertEqual([action["kind"] for action in actions], ["quickfix", "quickfix", "source.fixAll.vpfx-lint"])
        for edit in actions[0]["edit"], actions[1]["edit"], self.run_command(actions[2]["command"]):
            self.assertEqual(self.lint(self.applied(edit)), [], edit)

    def run_command(self, command):
        """The edit that the server then sends."""
        self.editor.ask("workspace/executeCommand", command=command["command"], arguments=command["arguments"])
        return self.editor.wait(lambda message: message.get("method") == "workspace/applyEdit")["params"]["edit"]

    def save(self, name):
        self.lint(self.texts)
        self.editor.unread.clear()
        self.editor.tell("textDocument/didSave", textDocument={"uri": self.uri(name)})

    def actions(self, name, line, **context):
        at = {"line": line, "character": 0}
        return self.editor.ask("textDocument/codeAction", textDocument={"uri": self.uri(name)}, range={"start": at, "end": at}, context=context)["result"]

    def test_fix_all_mends_the_rest_beside_a_bom_and_a_rename(self):
        name = "shaders/tint.fsh"
        (self.pack / name).write_text((self.pack / name).read_text(), "utf-8-sig")
        (self.pack / "textures/grain.png").rename(self.pack / "textures/Grain.png")
        (self.pack / "pack.json").write_text((self.pack / "pack.json").read_text().replace("grain.png", "Grain.png"))
        self.edit(name, "0.9", "smoothstep(1.0, 0.0, uv.x)")
        (action,) = self.actions(name, 0, only=["source.fixAll"])
        self.assertEqual(self.applied(action["edit"]), {name: self.texts[name].replace("smoothstep(1.0, 0.0", "1.0 - smoothstep(0.0, 1.0")})
        self.assertEqual(self.actions(name, 0, only=["quickfix"]), [])

    def test_an_error_that_stops_the_game_cannot_be_ignored(self):
        found = self.edit("shaders/tint.fsh", "0.9", "absent")
        self.assertEqual(self.actions("shaders/tint.fsh", found[0]["range"]["start"]["line"]), [])

    def test_an_unsafe_fix_is_offered_only_if_it_works(self):
        def titles(constant):
            self.edit(TINT, "float warmth = 0.9", constant + "\n    float warmth = shades")
            return [action["title"] for action in self.actions(TINT, 6, only=["quickfix"])]
        self.assertEqual(len(titles("const float shade = 0.9;")), 1)
        self.assertEqual(titles("const mat2 shade = mat2(0.9);"), [])

    def test_an_older_resource_pack_is_upgraded_by_a_command_that_an_action_offers(self):
        self.start(ABLE | {"workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename"]}}})
        self.edit("pack.json")
        self.assertEqual(self.actions("pack.json", 0), [])
        self.pack = shutil.copytree(ROOT / "fixtures/valid/resource_pack_for_26_1", self.folder / "older")
        self.edit("pack.mcmeta")
        (action,) = self.actions("pack.mcmeta", 3)
        self.assertEqual(action["title"], "Upgrade this pack to Minecraft 26.3")
        steps = self.run_command(action["command"])["documentChanges"]
        for step in (step for step in steps if step.get("kind") == "create"):
            file = self.pack / step["uri"].removeprefix(self.pack.as_uri() + "/")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        self.assertEqual(self.lint(self.applied({"changes": {step["textDocument"]["uri"]: step["edits"] for step in steps if "edits" in step}})), [])
        self.assertEqual(subprocess.run(["vpfx-lint", self.pack, "--game", "26.3", "--fail-on", "warning"], capture_output=True).returncode, 0)

    def test_the_zip_has_the_text_that_the_editor_shows(self):
        self.edit(TINT, "0.9", "0.125")
        written = self.editor.ask("workspace/executeCommand", command="vpfx-lint.zip", arguments=[self.uri(TINT)])["result"]
        self.assertEqual(written, self.uri("demo-1.0.0.zip"))
        with zipfile.ZipFile(self.pack / "demo-1.0.0.zip") as made:
            self.assertEqual(made.read(TINT).decode(), self.texts[TINT])

    def test_help_works_in_a_half_typed_file(self):
        def hover(new):
            return self.ask("hover", "shaders/tint.fsh", "0.9;", new)["contents"]["value"]
        self.assertIn("Space: view", hover("vpfx_Sun|Position.x +"))
        self.assertIn("smoothstep(", hover("smooth|step("))
        self.assertIn("in vec2 uv", hover("(u|v"))
        self.assertIn("minecraft:scene_color", hover("texture(In|Sampler"))
        self.assertIn("share of the screen", self.ask("hover", "post_effect/main.json", "scale", "sc|ale")["contents"]["value"])
        call = self.ask("signatureHelp", "shaders/tint.fsh", "0.9;", "mix(max(1.0, 2.0), |")
        self.assertEqual((call["signatures"][0]["label"][:6], call["activeParameter"]), ("T mix(", 1))
        self.assertRegex(self.ask("signatureHelp", "shaders/finish.fsh", "tone(", "tone(|")["signatures"][0]["label"], r"vec3 tone\(vec3 \w+\)")

    def test_completion_knows_what_can_stand_here(self):
        def labels(*change):
            return {item["label"] for item in self.ask("completion", *change)}
        names = labels("shaders/tint.fsh", "    result =", "    float x = w|\n    result =")
        self.assertLessEqual({"warmth", "uv", "InSampler", "vpfx_Time", "mix"}, names)
        self.assertFalse({"HalfSampler", "grain"} & names)
        self.assertEqual(labels("shaders/tint.fsh", "0.9;", "uv.|"), {"x", "y", "xy", "r", "g", "rg"})
        self.assertIn("rgb", labels("shaders/tint.fsh", "0.9;", "texture(InSampler, uv).r|"))
        self.assertEqual(labels("shaders/tint.fsh", "void main() {", "struct S { float a, b; };\nvoid main() { S s; s.|"), {"a", "b"})
        self.assertEqual(labels("shaders/finish.fsh", "GrainSampler;", "|"), {"HalfSampler", "GrainSampler"})
        self.assertEqual(labels("shaders/tint.fsh", "in vec2", '#include "li|\nin vec2'), {"lib/tone.glsl"})
        graph = "post_effect/main.json"
        self.assertEqual(labels(graph, '"output": "demo:half"', '"output": "|'), {"demo:half", "minecraft:main"})
        self.assertEqual(labels(graph, '"texture": "Grain"', '"texture": "|"'), {"Grain", "colored_light_volume"})
        self.assertEqual(labels(graph, '"demo:tint"', '"demo:|"'), {"demo:tint", "demo:finish"})
        self.assertIn("use_depth_buffer", labels(graph, '"In", ', '"In", "|'))
        self.assertEqual(labels("pack.json", '"nearest"', "|"), {"linear", "nearest"})

    def test_definitions_cross_includes_and_languages(self):
        def files(*change):
            return [place["uri"].rsplit("/", 1)[1] for place in self.ask("definition", *change)]
        self.assertEqual(files("shaders/finish.fsh", "tone(", "to|ne("), ["tone.glsl"])
        self.assertEqual(files("shaders/finish.fsh", "lib/", "l|ib/"), ["tone.glsl"])
        self.assertEqual(files("shaders/finish.fsh", "HalfSampler;", "Half|Sampler;"), ["main.json"])
        self.assertEqual(files("shaders/finish.fsh", "vec2 uv", "vec2 u|v"), ["screen.vsh"])
        self.assertEqual(files("post_effect/main.json", '"Half"', '"H|alf"'), ["finish.fsh"])
        self.assertEqual(files("post_effect/main.json", "demo:tint", "demo:t|int"), ["tint.fsh"])
        self.assertEqual(files("post_effect/main.json", '"texture": "Grain', '"texture": "Gr|ain'), ["pack.json"])
        self.assertEqual(len(self.ask("references", "post_effect/main.json", "demo:half", "demo:h|alf", context={"includeDeclaration": True})), 3)
        self.assertEqual([one["name"] for one in self.ask("documentSymbol", "shaders/tint.fsh", "", "|")], ["InSampler", "uv", "result", "main"])

    def test_a_rename_changes_both_sides_and_leaves_a_working_pack(self):
        for name, old, files in [("shaders/finish.fsh", "Half|Sampler", 2), ("shaders/tint.fsh", " u|v", 3), ("shaders/finish.fsh", "to|ne(", 2),
                                 ("post_effect/main.json", "demo:h|alf", 1), ("pack.json", "Gr|ain", 2)]:
            new = "new_" + re.sub(r"\W", "", old).lower()
            texts = self.applied(self.ask("rename", name, old.replace("|", ""), old, newName=new))
            self.assertEqual((len(texts), self.lint(texts)), (files, []), old)
            self.assertIn(new, texts[name])
            for opened in set(texts) & set(self.texts):
                self.edit(opened)
        self.assertIn("built-in", self.ask("rename", "shaders/tint.fsh", "warmth", "warm|th", newName="fogColor"))
        self.assertIn("already a name", self.ask("rename", "shaders/tint.fsh", "warmth", "warm|th", newName="result"))

    def test_code_that_is_off_is_dimmed_and_its_findings_come_on_save(self):
        (dimmed,) = self.edit(TINT, "    result =", "#define Q 1 // [0 1]\n#if Q == 0\n    warmth = absent;\n#endif\n    result =")
        self.assertEqual((dimmed["tags"], dimmed["range"]["start"]), ([1], {"line": 8, "character": 4}))
        self.save(TINT)
        found = self.published(TINT, ["S101", None])[0]
        self.assertEqual(found["severity"], 2)
        self.assertIn("with Q=0", found["message"])
        (self.pack / "vpfx-lint.toml").write_text("[variants.low]\nNOTHING = 0\n")
        self.assertIn("vpfx-lint.toml:2", self.published("pack.json", [None])[0]["message"])

    def test_renaming_a_setting_follows_it_into_the_variants(self):
        (self.pack / "vpfx-lint.toml").write_text("[variants]\nlow = {Q = 0} # Q\nhigh.'Q' = 2\n")
        texts = self.applied(self.ask("rename", TINT, "in vec2", "#define |Q 1 // [0 1]\nin vec2", newName="STEPS"))
        self.assertEqual(texts["vpfx-lint.toml"], "[variants]\nlow = {STEPS = 0} # Q\nhigh.'STEPS' = 2\n")
        (self.pack / "vpfx-lint.toml").rename(self.folder / "vpfx-lint.toml")
        self.assertIn("other packs may share", self.ask("rename", TINT, "in vec2", "#define |Q 1 // [0 1]\nin vec2", newName="STEPS"))

    def test_a_new_shader_is_compiled_while_it_is_open_and_can_be_given_a_pass(self):
        name = "shaders/extra.fsh"
        shutil.copy(self.pack / TINT, self.pack / name)
        self.assertEqual([one["code"] for one in self.edit(name, "0.9", "absent")], ["S115", "S101"])
        self.edit(TINT, "0.9", "sqrt(uv.x - 0.5)")
        self.editor.tell("textDocument/didSave", textDocument={"uri": self.uri(TINT)})
        self.published(TINT, ["U103"])
        self.edit(name)
        for file in name, "post_effect/main.json":
            (action,) = self.actions(file, 3)
            self.assertEqual(action["title"], "Add a pass for `extra.fsh`")
        self.assertEqual(self.lint(self.applied(action["edit"])), [])

    def test_moving_files_updates_what_names_them(self):
        moves = {"shaders/finish.fsh": "shaders/lib/last.fsh", "shaders/lib/tone.glsl": "shaders/tone.glsl"}
        edit = self.editor.ask("workspace/willRenameFiles", files=[{"oldUri": self.uri(old), "newUri": self.uri(new)} for old, new in moves.items()])
        self.lint(self.applied(edit["result"]))
        for old, new in moves.items():
            (self.pack / old).rename(self.pack / new)
        self.assertEqual(self.lint({}), [])

    def test_colours_highlights_and_links(self):
        (swatch,) = self.ask("documentColor", TINT, "in vec2", "const vec3 A = vec3(1.0, 0.5, 0.0);|\nin vec2")
        self.assertEqual(swatch["color"], {"red": 1, "green": 0.5, "blue": 0, "alpha": 1})
        picked = self.editor.ask("textDocument/colorPresentation", **self.at, range=swatch["range"], color={**swatch["color"], "blue": 0.25})
        self.assertEqual(picked["result"][0]["textEdit"], {"range": swatch["range"], "newText": "vec3(1.0, 0.5, 0.25)"})
        self.assertEqual([one["kind"] for one in self.ask("documentHighlight", TINT, "(InSampler, uv", "(InSampler, u|v")], [3, 2])
        self.assertEqual([one["target"] for one in self.ask("documentLink", "shaders/finish.fsh", "", "|")], [self.uri("shaders/lib/tone.glsl")])

    def test_an_editor_gets_only_what_it_says_that_it_can_show(self):
        def sun():
            return next(one for one in self.ask("completion", TINT, "    result =", "    s|\n    result =") if one["label"] == "sun_on_screen")
        self.assertEqual((sun()["insertTextFormat"], sun()["textEdit"]["newText"][-4:]), (2, "\\}$0"))
        self.assertEqual(self.ask("hover", TINT, "0.9", "u|v.x")["contents"]["kind"], "markdown")
        self.assertIn("selectionRange", self.ask("documentSymbol", TINT, "", "|")[0])
        self.start()
        self.assertEqual((sun()["insertTextFormat"], sun()["textEdit"]["newText"][-6:]), (1, "\n    }"))
        self.assertEqual(self.ask("hover", TINT, "0.9", "u|v.x")["contents"], {"kind": "plaintext", "value": "in vec2 uv"})
        self.assertEqual(set(self.ask("documentSymbol", TINT, "", "|")[0]), {"name", "kind", "location"})
        self.assertEqual(self.edit(TINT, "in vec2", "#if 0\n  int a;\nint b;\n#endif\nin vec2"), [])
        self.assertEqual(self.editor.ask("textDocument/semanticTokens/full", **self.at)["result"]["data"], [3, 2, 6, 0, 0, 1, 0, 6, 0, 0])
        self.edit(TINT, "0.9;", "0.9")
        (command,) = self.actions(TINT, 5)
        self.assertEqual(self.applied(self.run_command(command)), {TINT: (self.pack / TINT).read_text()})
        self.start({"workspace": {"workspaceEdit": {"documentChanges": True}}})
        steps = self.ask("rename", "shaders/finish.fsh", "tone(", "to|ne(", newName="curve")["documentChanges"]
        self.assertEqual([step["textDocument"]["version"] for step in steps], [self.editor.count - 1, None])

    def test_a_file_is_linted_once_its_folder_becomes_a_pack(self):
        (self.pack / "pack.json").rename(self.folder / "later")
        text = (self.pack / TINT).read_text().replace("0.9", "absent")
        self.editor.tell("textDocument/didOpen", textDocument={"uri": self.uri(TINT), "version": 1, "text": text})
        self.assertIsNone(self.editor.ask("textDocument/documentSymbol", textDocument={"uri": self.uri(TINT)})["result"])
        (self.folder / "later").rename(self.pack / "pack.json")
        self.assertIn("absent", self.published(TINT, ["S101"])[0]["message"])

    def test_a_pack_json_begun_in_an_empty_folder_gets_help_and_that_of_another_program_gets_none(self):
        self.pack = self.folder / "new"
        self.pack.mkdir()
        document = {"uri": self.uri("pack.json")}
        self.assertIn("format_version", str(self.editor.type(document["uri"], "{}", opening=True)))
        keys = self.editor.ask("textDocument/completion", textDocument=document, position={"line": 0, "character": 1})["result"]
        self.assertIn("pack_id", [key["label"] for key in keys])
        foreign = {"uri": (self.folder / "pack.json").as_uri()}
        self.editor.tell("textDocument/didOpen", textDocument={**foreign, "version": 1, "text": '{"name": "icons"}'})
        self.assertIsNone(self.editor.ask("textDocument/documentSymbol", textDocument=foreign)["result"])
        self.assertEqual(self.editor.ask("textDocument/documentColor", textDocument=foreign)["result"], [])

    def test_an_open_shader_that_is_saved_as_utf16_is_reported(self):
        text = (self.pack / TINT).read_text()
        (self.pack / TINT).write_text(text, "utf-16")
        self.assertIn("UTF-16", self.editor.type(self.uri(TINT), text, opening=True)[0]["message"])
        self.assertEqual(len(self.editor.ask("textDocument/documentSymbol", textDocument={"uri": self.uri(TINT)})["result"]), 4)
        (self.pack / TINT).write_text(text)
        self.published(TINT, [])

    def test_two_findings_on_a_line_give_an_action_once(self):
        self.assertEqual(len(self.edit(TINT, "0.9;", "uv.x * (1 / 2) + uv.y * (3 / 2);")), 2)
        titles = [action["title"] for action in self.actions(TINT, 5)]
        self.assertEqual(titles, ["Divide as floats (line 6, column 27)", "Divide as floats (line 6, column 44)", "Ignore S121 on this line"])

    def test_the_fixer_can_be_cancelled_while_it_runs(self):
        steps = "".join(f"\n    warmth += {n}.0" for n in range(900))
        self.edit(TINT, "0.9;", "0.9;" + steps)
        at = {"line": 0, "character": 0}
        parameters = {"textDocument": self.at["textDocument"], "range": {"start": at, "end": at}, "context": {"only": ["source.fixAll"]}}
        idle = self.editor.processor_ticks()
        self.editor.write(json.dumps({"id": "fix", "method": "textDocument/codeAction", "params": parameters}).encode())
        while self.editor.processor_ticks() < idle + 5:  # until it is at work
            time.sleep(0.01)
        self.editor.tell("$/cancelRequest", id="fix")
        self.assertEqual(self.editor.wait(lambda message: message.get("id") == "fix")["error"]["code"], -32800)

    def test_the_flags_that_editors_add_are_accepted(self):
        for flags in ["--stdio", "--clientProcessId=1"], ["--clientProcessId", "1"]:
            done = subprocess.run(["vpfx-lint", "server", *flags], input=b"", capture_output=True)
            self.assertEqual((done.returncode, done.stderr), (1, b""))

    def test_nothing_that_it_is_sent_ends_it(self):
        self.editor.write(b"{nope", b"[" * 100000 + b"]" * 100000, b'"\xff"', b'{"id": 900, "method": "textDocument/hover", "params": 3}',
                          b'{"method": "textDocument/didChange"}', b'{"id": 901, "method": "no/such"}')
        for key, code in [(None, -32700), (900, -32602), (901, -32601)]:
            self.assertEqual(self.editor.wait(lambda message: message.get("id", 0) == key)["error"]["code"], code)
        self.assertEqual(self.edit("shaders/tint.fsh", "0.9", "uv.x" + " + uv.x" * 200000)[0]["code"], "Z106")
        hover = {"method": "textDocument/hover", "params": {**self.at, "position": {"line": 9999, "character": 9999}}}
        self.edit("shaders/tint.fsh", "0.9", "(" * 1000 + "1.0" + ")" * 1000 + " + uv.x" * 1200)
        self.editor.write(*(json.dumps({"id": 1000 + at, **hover}).encode() for at in range(200)), b'{"method": "$/cancelRequest", "params": {"id": 1199}}')
        self.assertIn(self.editor.wait(lambda message: message.get("id") == 1199).get("error", {"code": None})["code"], (-32800, None))
        self.assertEqual(self.edit("shaders/tint.fsh"), [])
        self.assertIsNone(self.editor.ask("textDocument/hover", textDocument={"uri": "untitled:1"}, position=self.at["position"])["result"])


if __name__ == "__main__":
    unittest.main()
