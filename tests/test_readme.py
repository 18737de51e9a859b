"""The README's example runs as it stands, and the manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.slow
def test_the_hand_over_curl_prints_what_the_readme_says(installation, tmp_path):
    [example] = re.findall(r"```sh\n(KEY=.*?)```", MANUAL[0].read_text(), re.DOTALL)
    with installation.serving("--workers", "1") as server:
        printed = server.run_example(example, tmp_path)
    promised = re.findall(r"^# (….*)$", example, re.MULTILINE)
    assert len(promised) == 4
    for line in promised:
        assert re.search(".*".join(re.escape(part.strip()) for part in line.split("…")), printed)
    assert printed.count('"code":') == 1


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = MANUAL[0].read_text()
    assert [page.name for page in MANUAL[1:] if f"(docs/{page.name})" not in readme] == []
