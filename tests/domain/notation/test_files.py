"""Encodings, and several games to a file."""

from itertools import chain, islice, permutations, repeat

import pytest

from lanterloo.domain import Refusal
from lanterloo.domain.notation import Unreadable, decode, read_record, read_records
from tests.domain.notation.samples import CROWN, faults, game

ACCENTED = CROWN.replace("Ann", "\u201cZoë O\u2019Neill\u201d")


def games_in(*texts):
    return list(read_records("\n".join(texts).splitlines(keepends=True)))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_an_encoding_is_recognised(encoding):
    assert decode(ACCENTED.encode(encoding)) == ACCENTED


@pytest.mark.parametrize("text", [CROWN, "Ann,Ben,Cy\n2,1,0\n"], ids=["notation", "sheet"])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", "🂡 Ὀδυσσεύς ÄÖÜ Þór 李明 محمد Nguyễn £5 é Ann"),
        ("cp1252", "Zoë Åsa ÄÖÜ Ñandú Ann"),
    ],
)
def test_no_unusual_names_make_one_encoding_pass_for_another(text, encoding, names):
    for ann, ben in permutations(names.split(), 2):
        written = text.replace("Ben", ben).replace("Ann", ann)
        assert decode(written.encode(encoding)) == written


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("Łukasz", "cp1250", "windows-1250"),
        ("O\u2019Neill", "cp1252", "ISO-8859-1"),
        ("Zoë", "utf-16-be", "UTF-16"),
        ("Zoë", "utf-8-sig", "latin-1"),
    ],
)
def test_a_declared_charset_holds_unless_a_mark_says_otherwise(text, encoding, declared):
    assert decode(text.encode(encoding), declared) == text


@pytest.mark.parametrize(
    ("data", "charset", "line", "cause"),
    [
        (b"a\r\nZo\xeb", "utf-8", 2, "0xeb"),
        (b"Zo\xc3\xab\n\nZo\xeb\n", "utf-8", 3, "0xeb"),
        (b"\xef\xbb\xbfZo\xc3\xab\n\nZo\xeb\n", None, 3, "0xeb that comes next is not utf-8"),
        ("a\nb".encode("utf-16") + b"c", None, 2, "0x63 that comes next is not utf-16"),
        (b"a\n\x81", None, 2, "0x81"),
        (b"ab\n\x81", None, 2, "0x81"),
        (b"a", "punycode", 1, "not known"),
        (b"a", "no\0such", 1, "not known"),
        (b"PK\x03\x04", None, 1, "Save it as CSV"),
    ],
)
def test_bytes_that_are_not_text_are_a_located_fault(data, charset, line, cause):
    [fault] = faults(data, decode, charset=charset)
    assert fault.line == line
    assert cause in fault.cause


def test_a_bad_game_does_not_stop_the_next_and_lines_are_the_files():
    first, bad, last = games_in(CROWN, CROWN.replace("7H", "7X"), "\ufeff" + CROWN)
    assert first == last == read_record(CROWN)
    assert [fault.line for fault in bad.faults] == [19 + 8]
    assert last.lines[0] == 2 * 19 + 7


def test_each_game_has_its_own_title():
    games = games_in("Week 1", CROWN, "Week 2", game(), "", "Week 3", CROWN, "title: Week 4", CROWN)
    assert [each.table.title for each in games] == ["Week 1", "Week 2", "Week 3", "Week 4"]


@pytest.mark.parametrize("stray", ["pool: 12", "Ann dithers", "\nclsoe", "\nAnne: stand"])
def test_a_slip_at_the_end_of_a_game_is_not_given_to_the_next(stray):
    first, second = games_in(CROWN + stray, "", game())
    assert isinstance(first, Unreadable)
    assert second == read_record(game())


def test_games_are_read_only_as_they_are_asked_for():
    endless = chain.from_iterable(repeat(CROWN.splitlines()))
    assert list(islice(read_records(endless), 3)) == [read_record(CROWN)] * 3


def test_a_game_is_refused_as_soon_as_it_is_too_large():
    endless = chain(game().splitlines(), repeat("report: 2 1 0 0"))
    assert next(read_records(endless)).code == "too_large"


def test_the_game_after_one_too_large_is_read():
    refusal, record = games_in(game(*["deal"] * 10_500), CROWN)
    assert isinstance(refusal, Refusal)
    assert record == read_record(CROWN)
