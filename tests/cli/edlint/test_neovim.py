"""edlint --lsp through a real client, set up with the lines that edlint(1) gives."""

import json
import re
import shutil
from pathlib import Path

import pytest
from harness import ROOT, SAMPLE, run, shell

pytestmark = pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")

GAME = """\
BAT\tIS 11
\tED1 1
\tED 1,"Creatures:"
\tED 'B',"Bat \\x02",BAT,$0B0F
\tED 'S',"Show bats",BATS,$C000\t; BAT
\tED 2
\tED0 BAT
\tED 1,$0205
\tED 'H',"BAT"
\tED2 'N',"~Range: ",$0030,1,9
\tED '/',$0030,$0200
\tED2 'B',"~Far sighted",$1100
\tED 0
BATS\tED $2100+BAT,$0C23
\tED 0
"""


def in_neovim(script, text=GAME):
    manual = (ROOT / "man" / "edlint.1.scd").read_text()
    Path("init.lua").write_text(re.search(r"```\n(vim\.api.*?)```", manual, re.DOTALL)[1])
    Path("game.asm").write_text(text)
    Path("script.lua").write_text(script)
    shutil.copy(Path(__file__).parent / "neovim.lua", ".")
    shell(
        "HOME=$PWD timeout 200 nvim --headless -n -i NONE -u init.lua"
        " -c 'luafile neovim.lua' -c 'lua main(\"game.asm\", \"script.lua\")'"
    )
    outcome = json.loads(Path("result.json").read_text())
    assert outcome["ok"], outcome["result"]
    assert Path("game.asm").read_text() == text
    return outcome["result"]


def hover(pattern):
    return in_neovim(f"return ask('hover', [[{pattern}]]).contents.value")


def test_diagnostics_follow_the_typing():
    script = """
        local seen = { diagnostics() }
        type_keys("4Go\\tED 'S',\\"\U0001F987 Sw")
        table.insert(seen, diagnostics())
        type_keys("Aarm\\",BAT,$0B0f")
        table.insert(seen, diagnostics())
        type_keys("5G$rF")
        type_keys("5G0fSrW")
        table.insert(seen, diagnostics())
        return seen
    """
    assert in_neovim(script) == [
        [],
        [[5, '"\U0001F987 Sw', "bad-string"]],
        [[5, "$0B0f", "syntax"], [6, "'S'", "menu-key-duplicate"]],
        [],
    ]


@pytest.mark.parametrize(
    "old, new, pattern, title",
    [
        ("'B',\"Bat", "'b',\"Bat", "'b'", "Change 'b' to 'B'"),
        ("$0B0F", "$0b0f", "0b0f", "Change $0b0f to $0B0F"),
        ("\tED 0\nBATS", "BATS", "Far", "Add ED 0"),
        ("BATS\tED", "BATS\n\tED", "Show", "Move BATS to the next statement"),
    ],
)
def test_a_quick_fix_mends_the_buffer(old, new, pattern, title):
    script = f"""
        local action = ask('codeAction', "{pattern}", {{ context = {{ diagnostics = {{}} }} }})[1]
        apply(action.edit)
        return {{ action.title, text(), diagnostics() }}
    """
    assert in_neovim(script, GAME.replace(old, new)) == [title, GAME, []]


@pytest.mark.parametrize("pattern", ["$0B0F", "$0030", "$2100", "ED 1,$0205"])
def test_a_hover_says_what_the_listing_does(pattern):
    value = hover(pattern)
    run("edasm", "-e", "--listing", "game.lst", "game.asm", "game.lumps")
    listing = Path("game.lst").read_text()
    meaning = re.search(r"-> (.*)", listing[listing.index(pattern):])[1]
    assert meaning in value


@pytest.mark.parametrize("pattern, keys", [("Creatures", "F1"), ("ED1", "F1"), ("Range", "F1 B")])
def test_a_hover_shows_the_screen_that_edrun_does(pattern, keys):
    shown = hover(pattern).split("```")[1].strip("\n").split("\n")
    screen = run("edrun", "game.asm", "--keys", keys).stdout.split("\n")
    top, left = (1, 25) if keys == "F1" else (0, 0)
    assert len(shown) > 4
    assert shown == [row[left:left + 31].rstrip() for row in screen[top:top + len(shown)]]


def test_a_hover_shows_an_item_whose_condition_fails_at_first():
    assert "Far sighted" not in hover("Range") and "[ ] Far sighted" in hover("Far")


def test_definition_references_and_rename():
    script = """
        local lines = function(places)
          return vim.tbl_map(function(each) return each.range.start.line + 1 end, places)
        end
        vim.lsp.util.jump_to_location(ask('definition', 'BATS'), 'utf-16')
        local defined = vim.fn.line('.')
        local uses = ask('references', 'BAT', { context = { includeDeclaration = false } })
        apply(ask('rename', 'BAT,', { newName = 'FLYING_FOX' }))
        return { defined, lines(uses), text(), diagnostics() }
    """
    renamed = re.sub(r"(?<!; )\bBAT\b(?!\")", "FLYING_FOX", GAME)
    assert in_neovim(script) == [14, [4, 7, 14], renamed, []]


def test_the_outline():
    symbols = in_neovim("return ask('documentSymbol', '.')")
    ranges = [[each["range"][end]["line"] + 1 for end in ["start", "end"]] for each in symbols]
    assert ranges == [[2, 6], [7, 13], [14, 15]]
    assert [(each["name"], each["detail"]) for each in symbols] == [
        ("menu F1", "Creatures:"),
        ("editor of BAT", "BAT"),
        ("revealing list BATS", ""),
    ]


def test_completion_offers_what_fits_the_field():
    script = """
        local function words(pattern, prefix)
          local items = vim.lsp.util.text_document_completion_list_to_complete_items(
            ask('completion', pattern), prefix)
          return vim.tbl_map(function(each) return each.word end, items)
        end
        return { words('D0 BAT', 'ED'), words('AT,', 'B'), words('reatures', '') }
    """
    editor_lines = ["ED", *(f"ED{number}" for number in range(8))]
    assert in_neovim(script) == [editor_lines, ["BAT", "BATS"], []]


def test_the_sample_is_clean():
    assert in_neovim("return diagnostics()", (SAMPLE / "lantern.asm").read_text()) == []
