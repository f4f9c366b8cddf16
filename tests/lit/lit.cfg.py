"""Runs an LLVM checkout's DirectX tests with `dixel llc` and `dixel opt` in place of LLVM's tools.

    lit tests/lit --param tests=LLVM/llvm/test/CodeGen/DirectX --param tools=LLVM_BUILD/bin

`tools` lists the folders that hold FileCheck, not, split-file and obj2yaml, if they are not on PATH.
`dixel` is the program to test; the default is target/release/dixel.
"""

import os
import shlex

import lit.formats

repository = os.path.join(os.path.dirname(__file__), "..", "..")
if "tests" not in lit_config.params:
    lit_config.fatal("name the folder of tests with --param tests=FOLDER")
dixel = os.path.abspath(lit_config.params.get("dixel", os.path.join(repository, "target", "release", "dixel")))

config.name = "Dixel"
config.suffixes = [".ll"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.abspath(lit_config.params["tests"])
config.test_exec_root = os.path.abspath(os.path.join(repository, "target", "lit"))
config.available_features.update(["directx-registered-target", "dxil-dis"])
tools = [os.path.abspath(folder) for folder in lit_config.params.get("tools", "").split(os.pathsep) if folder]
config.environment["PATH"] = os.pathsep.join([*tools, config.environment["PATH"]])
# LLVM's per-folder configuration asks which targets were built.
config.root.targets = {"DirectX"}
config.LLVM_INCLUDE_DXIL_TESTS = True

for tool, replacement in {"llc": "llc", "opt": "opt", r"dxil-dis(?: +-o -)?": "dis -"}.items():
    config.substitutions.append((rf"(?<![\w./=-]){tool}(?![\w./=-])", f"{shlex.quote(dixel)} {replacement}"))
