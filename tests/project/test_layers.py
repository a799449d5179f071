"""The architecture that lib/README.md describes is the one in the code."""

import re

import pytest
from harness import ROOT

LIBRARY = ROOT / "lib" / "edkit"
MODULES = sorted(str(file.parent.relative_to(LIBRARY)) for file in LIBRARY.rglob("meson.build"))

# Lowest row first. A module may include those in the rows below its own.
SHARED = [["base"], ["data", "report", "image"], ["rules"]]
WINGS = [
    SHARED
    + [["superzz/world"], ["superzz/assembler"], ["superzz/tables"]]
    + [["superzz/lint", "superzz/editor"], ["superzz/server"]]
    + [["toolkit/core"], ["toolkit/table_jobs"]],
    SHARED
    + [["map"], ["render"], ["scene", "tiled"], ["merge", "ship"]]
    + [["aseprite", "bridge", "cutting", "ldtk", "promotion"], ["formats"], ["inspect"]]
    + [["toolkit/core"], ["toolkit/map_jobs"]],
]


def modules_below(module):
    heights = [(rows, at) for rows in WINGS for at, row in enumerate(rows) if module in row]
    assert heights, f"{module} is in no row"
    return {name for rows, height in heights for lower in rows[:height] for name in lower}


def files_matching(pattern, folder):
    files = folder.rglob("*.?pp")
    return {file.name for file in files if re.search(pattern, file.read_text(), re.MULTILINE)}


@pytest.mark.parametrize("module", MODULES)
def test_a_module_includes_only_downward(module):
    allowed = "|".join(modules_below(module) | {module})
    front_door = '|edkit/edkit.hpp"' if module.endswith("_jobs") else ""
    upward = f'^#include "(?!edkit/({allowed})/{front_door})'
    assert files_matching(upward, LIBRARY / module) == set()


@pytest.mark.parametrize("module", [name for name in MODULES if name != "toolkit/core"])
def test_a_module_has_unit_tests(module):
    assert (ROOT / "tests/unit" / module.split("/")[-1] / "meson.build").is_file()


def test_the_library_never_prints_or_exits():
    calls = r"\b(fmt::print|f?printf|puts|exit|abort)\(|std::c(out|err)\b"
    assert files_matching(calls, LIBRARY) == set()


def test_only_one_folder_for_each_system_calls_it():
    headers = r"^#include <(unistd\.h|fcntl\.h|pthread\.h|csignal|sys/.*|windows\.h)>"
    callers = files_matching(headers, LIBRARY) | files_matching(headers, ROOT / "tools")
    assert callers == {file.name for file in (LIBRARY / "base/posix").iterdir()} | {"api.hpp"}
    assert files_matching("windows/api.hpp", LIBRARY) == files_matching(
        "windows/api.hpp", LIBRARY / "base/windows"
    )


def test_one_file_each_sees_the_option_parser_and_the_logger():
    for header, owner in [("<CLI/", "command_line.cpp"), ("<spdlog/", "console.cpp")]:
        assert files_matching(header, LIBRARY) | files_matching(header, ROOT / "tools") == {owner}
