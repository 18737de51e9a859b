"""`lanterloo validate`, `import` and `export`."""

import json

import pytest
from click.testing import CliRunner

from lanterloo.service.cli import main
from lanterloo.service.records import decoding
from tests.domain.notation.samples import CROWN
from tests.records.samples import SHEET, VOID, download, record, report, send, states

LEGAL, INVALID = json.dumps(record()), json.dumps(record(report(9, 0, 0)))
UNDECIDED = CROWN[: CROWN.index("Ann: 9C")]


@pytest.fixture
def run(shared_installation, tmp_path, monkeypatch):
    """The command, in this process and in a folder of the test's own."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0, stdin=None):
        settings = shared_installation.settings
        result = CliRunner().invoke(main, arguments, stdin, settings, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "league/old").mkdir(parents=True)
    for name, text in {
        "a.loo": f"{CROWN}\nrules: clasic\nplayers: A, B, C\n\n{UNDECIDED}",
        "b.jsonl": f"{LEGAL}\n{{broken\n\n{INVALID}\n{LEGAL}\n{json.dumps(record(VOID))}\n",
        "old/c.CSV": SHEET,
        "photo.jpg": "",
        ".hidden.loo": "",
    }.items():
        (tmp_path / "league" / name).write_text(text)
    return "league"


@pytest.mark.parametrize(
    ("text", "status"), [(LEGAL, 0), (UNDECIDED, 0), (CROWN, 1), (INVALID, 2), ("", 2), ("{", 2)]
)
def test_validate_prints_what_the_api_answers_and_exits_by_it(run, anonymous, text, status):
    printed = json.loads(run("validate", "--json", "-", stdin=text, status=status).stdout)
    answer = send(anonymous, text, "/v1/validations").json()
    answer.pop("request_id", None)
    assert printed == answer


def test_validate_needs_no_database_and_speaks_as_a_referee(installation):
    ended = installation.run("validate", "-", stdin=CROWN, status=1, DATABASE_URL="nonsense")
    assert ended.stdout == (
        "standard input: illegal\n"
        "  Line 14: In hand 1, Di played 5S to a heart lead while holding 8H.\n"
        "    8H proved it, at line 18.\n"
        "    The duty is follow_suit, and 8H would have met it.\n"
        "    Had Di followed suit, Cy would have taken two tricks and Di been looed, however the "
        "rest was played.\n"
        "    If it is ruled on: The play stands. Di pays a fine of 3 chips.\n"
        "  Date: 2026-03-06\n"
        "  Players: Ann, Ben, Cy, Di\n"
        "  Hand 1: Di dealt. Tricks: Ann 1, Cy 1, Di 1. Looed: nobody.\n"
        "  1 hand settled. Chips: Ann +4, Ben 0, Cy +4, Di +1. Pool: 0.\n"
    )


def test_validate_goes_on_past_what_it_cannot_read(run, folder):
    printed = run("validate", folder, "gone.loo", "--rules", "three-card", status=2).stdout
    assert [line for line in printed.splitlines() if line[0] != " "] == [
        "league/a.loo: illegal",
        "league/a.loo, game 2: unreadable",
        "league/a.loo, game 3: undecided",
        "league/b.jsonl, line 1: legal",
        "league/b.jsonl, line 2: unreadable",
        "league/b.jsonl, line 4: invalid",
        "league/b.jsonl, line 5: legal",
        "league/b.jsonl, line 6: legal",
        "league/old/c.CSV, 2026-03-06: legal",
        "league/old/c.CSV, 2026-03-13: legal",
        "gone.loo: unreadable",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("layout", ["lines", "list", "notation"])
def test_a_file_of_many_records_is_read_whole_across_its_blocks(run, monkeypatch, encoding, layout):
    monkeypatch.setattr(decoding, "_BLOCK_BYTES", 200)
    players = ["Zoë", "\u010a\u0a05\u4e0a", "🂡"]  # with the byte of a line end in UTF-16
    game = record(players=players)
    text = {
        "lines": f"{json.dumps(game, ensure_ascii=False)}\r\n" * 9,
        "list": json.dumps([game] * 9, ensure_ascii=False, indent=1),
        "notation": f"rules: irish\nplayers: {', '.join(players)}\nreport: 2 1 0\n" * 9,
    }[layout]
    printed = run("validate", "--json", "-", stdin=text.encode(encoding)).stdout
    assert [json.loads(line)["players"] for line in printed.splitlines()] == [players] * 9


def test_a_file_cannot_drive_the_terminal(run):
    printed = run("validate", "-", stdin=json.dumps(record(**{"\x9b2J": 1})), status=2).stdout
    assert "\\x9b2J" in printed


def test_import_passes_over_bad_records_and_can_be_run_again(run, club, folder):
    command = ("import", "--club", club.name, "--rules", "three-card", folder)
    rehearsed = run(*command, "--dry-run", status=1).stdout
    assert club.name not in run("keys", "list").stdout
    assert "no club" in run("export", "--club", club.name, status=1).stderr
    first, again = run(*command, status=1), run(*command, status=1)

    tally = f"6 games (6 hands) into {club.name}; 1 already there, 3 refused.\n"
    assert rehearsed.startswith(f"Would import {tally}")
    assert "Would create 4 players:\n  Ann\n  Ben\n  Cy\n  Di\n" in rehearsed
    assert first.stdout.startswith(f"Imported {tally}They hold 1 illegal card")
    assert f"0 games (0 hands) into {club.name}; 7 already there, 3 refused" in again.stdout
    assert "photo.jpg: passed over" in first.stderr
    assert "b.jsonl, line 4: refused\n  Move 1: The tricks add up to 9" in first.stderr
    assert len(states(club)) == 6


@pytest.mark.slow
@pytest.mark.parametrize("form", ["json", "loo"])
def test_an_export_fills_an_empty_database(run, club, folder, installation, tmp_path, form):
    run("import", "--club", club.name, "--rules", "three-card", folder, status=1)
    run("export", "--club", club.name, "--format", form, "-o", "all.txt")
    installation.run("import", "--club", "Copy", tmp_path / "all.txt")
    installation.run("check")
    with installation.club("Copy") as copy:
        assert sorted(states(copy), key=str) == sorted(states(club), key=str)


def test_export_writes_what_the_route_gives_a_referee(run, club):
    club.open("hosted").make({"type": "deal"})
    club.open(rules="irish")
    assert run("export", "--club", club.name).stdout == download(club.referee)
    filtered = run("export", "--club", club.name, "--preset", "irish").stdout
    assert filtered == download(club.referee, preset="irish")
    assert "cannot be written" in run("export", "--club", club.name, "-o", "no/x", status=1).stderr


def test_a_dry_run_foresees_what_one_record_will_do_to_the_next(run, club):
    games = [record(VOID, external_id="a"), *[record(external_id="a")] * 2]
    lines = "\n".join(map(json.dumps, [*games, record(pool=1, external_id="a")]))
    for flags in (["--dry-run"], []):
        printed = run("import", "--club", club.name, *flags, "-", stdin=lines, status=1).stdout
        assert f"2 games (1 hand) into {club.name}; 1 already there, 1 refused." in printed


def test_import_keeps_a_season_and_says_what_it_understood(run, club, tmp_path):
    def take(rows, *flags):
        (tmp_path / "season.csv").write_text(f"Date,Ann,Ben,Cy\n{rows}")
        how = ("--club", club.name, "--rules", "three-card", "--update", *flags)
        return run("import", *how, "season.csv").stdout

    first = take("2026-03-06,2,1,0\n")
    assert "season.csv, 2026-03-06: new\n" in first
    assert "  Hand 1: Ann dealt. Tricks: Ann 2, Ben 1. Looed: Cy.\n" in first
    assert "  New players: Ann, Ben, Cy.\n  Notice: The game is left open" in first

    both = "2026-03-06,2,0,1\n2026-03-13,0,3,-\n"
    assert "Would change 1 of those already there." in take(both, "--close", "--dry-run")
    second = take(both, "--close")
    assert "  2 events retracted, 3 added. Change: Ann +1, Ben -3, Cy +5.\n" in second
    assert "  Closed. Chips: Ann -1, Ben -2, Cy +2. Pool: 1. Won by Cy.\n" in second
    assert [state["winners"] for state in states(club)] == [[2], [1]]

    summary = f"Imported 0 games (0 hands) into {club.name}; 2 already there, 0 refused.\n"
    assert take(both, "--quiet") == summary


def test_import_matches_the_alike_games_of_a_file_in_order(run, club):
    def take(*hands):
        lines = "\n".join(json.dumps(record(report(*hand))) for hand in hands)
        run("import", "--club", club.name, "--update", "-", stdin=lines)

    take((2, 1, 0), (0, 1, 2))
    take((3, 0, 0), (0, 0, 3))
    tricks = [[seat["tricks"] for seat in state["seats"]] for state in states(club)]
    assert tricks == [[3, 0, 0], [0, 0, 3]]


def test_a_game_that_was_closed_unplayed_is_said_to_be_won_by_nobody(run):
    printed = run("validate", "-", stdin=json.dumps(record({"type": "close"}))).stdout
    assert printed.endswith("Pool: 0.\n  Nobody won.\n")


def test_a_dry_run_of_an_update_counts_a_game_of_two_files_once(run, club, tmp_path):
    for name, hand in (("a.json", report(2, 1, 0)), ("b.json", report(0, 1, 2))):
        (tmp_path / name).write_text(json.dumps(record(hand)))
    for flags in (["--dry-run"], []):
        printed = run("import", "--club", club.name, "--update", *flags, "a.json", "b.json").stdout
        assert f"1 game (1 hand) into {club.name}; 1 already there" in printed


def test_import_tags_any_record_and_names_what_it_amends(run, club):
    how = ("import", "--club", club.name, "--update", "-")
    run(*how, stdin=json.dumps(record(external_id="a")))
    mended = json.dumps(record(external_id="a", players=["Ann", "Ben", "Eve"]))
    printed = run(*how, "--tag", "spring", stdin=mended).stdout
    assert "Amended: the tags and the seat that is now Eve's." in printed
