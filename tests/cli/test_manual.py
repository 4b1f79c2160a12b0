"""Checks the manual's links, and each command's page against the command."""

import inspect
import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import judge
from judge.cli.subcommands import COMMANDS, command_parser

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
SHARED_SECTIONS = ("Limits and checking", "Building")


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    """Each relative link, as the file that it leads to and the anchor in that."""
    inline = (child for token in tokens(page) for child in token.children or ())
    for target in (each.attrs["href"] for each in inline if each.type == "link_open"):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchor_of(heading):
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def anchors(page):
    found = tokens(page)
    starts = (index for index, token in enumerate(found) if token.type == "heading_open")
    return {anchor_of(found[index + 1].content) for index in starts}


def options_in_tables(markdown):
    first_cells = re.findall(r"(?m)^\| (`-[^|]*)\|", markdown)
    return set(re.findall(r"`(--?[\w-]+)", " ".join(first_cells)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken


def test_every_page_is_listed():
    assert set(DOCS.glob("*.md")) <= {path for path, _ in links(ROOT / "README.md")}
    command_pages = {DOCS / f"commands/{name}.md" for name in COMMANDS}
    assert set(DOCS.glob("commands/*.md")) == command_pages
    assert command_pages <= {path for path, _ in links(DOCS / "commands.md")}


def test_the_pages_that_the_source_names_exist():
    sources = (path for path in (ROOT / "judge").rglob("*.*") if path.suffix != ".pyc")
    named = {
        name for path in sources for name in re.findall(rb"docs/[\w/-]+\.md", path.read_bytes())
    }
    assert named
    assert [name for name in named if not (ROOT / name.decode()).exists()] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_s_page_has_exactly_its_options(name):
    page, index = DOCS / f"commands/{name}.md", DOCS / "commands.md"
    documented = options_in_tables(page.read_text("utf-8"))
    for heading in SHARED_SECTIONS:
        if (index, anchor_of(heading)) in links(page):
            section = index.read_text("utf-8").partition(f"\n## {heading}\n")[2]
            documented |= options_in_tables(section.partition("\n## ")[0])
    options = {flag for action in command_parser(name)._actions for flag in action.option_strings}
    assert documented == options - {"-h", "--help"}


@pytest.mark.parametrize("name", sorted(set(COMMANDS) & set(judge.__all__)))
def test_a_command_s_page_has_its_function_s_parameters(name):
    text = (DOCS / f"commands/{name}.md").read_text("utf-8")
    shown = re.search(rf"(?ms)^judge\.{name}\((.*?)\)$", text)[1]
    documented = re.findall(r"(?:^|,)\s*\*?(\w+)", shown)
    assert documented == list(inspect.signature(getattr(judge, name)).parameters)
