import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legends.common.faults import InputError
from legends.service.admin.roster import load_roster
from legends.world.world import Player

PLAYERS = {1: Player(1, "Saltmarch", email="salt@example.org"), 2: Player(2, "Ironhold")}
PLAIN = "player,name,email,faction\n1,Zoë,zoe@example.org,2\n,Bob,bob@example.org,\n"
MEANT = [(1, "Zoë", "zoe@example.org", "2"), (None, "Bob", "bob@example.org", None)]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("roster") / "roster.csv"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [entry[:4] for entry in load_roster(path, PLAYERS).entries]

    return read


SAVED = {
    "plain": PLAIN,
    "Excel": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Excel": PLAIN.replace(",", ";").encode("cp1252"),
    "Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "title": "Players, spring\nName\n,,,\n" + PLAIN,
    "empty rows and columns": PLAIN.replace("\n", ",,\n,,,\n\n"),
    "spaces": PLAIN.replace(",", " ,\xa0"),
    "headings": PLAIN.replace("player,name,email", '"Player No.",Player Name,E-mail address'),
    "decimals": PLAIN.replace("1,", "1.0,").replace(",2", ',"2,00"'),
    "kept as text": PLAIN.replace("1,", "'1,").replace(",2", ',="2"'),
    "links": PLAIN.replace(",zoe", ",mailto:zoe").replace("bob@example.org", "B <bob@example.org>"),
    "empty as N/A": PLAIN.replace("org,\n", "org,N/A\n"),
    "headings repeated": PLAIN + PLAIN.partition("\n")[0],
    "other columns": 'Email,Notes,Faction,Name,ID\nzoe@example.org,"a,\nb",2,Zoë,1\n'
    "bob@example.org,,,Bob",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(read, how):
    assert read(SAVED[how]) == MEANT


def test_a_row_without_a_number_means_the_player_of_that_name(read):
    assert read("Player,Email\nironhold,i@example.org") == [(2, "ironhold", "i@example.org", None)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,Zoë,zoe@example.org", "line 1: it has no headings"),
        ("name,email\n", "lists no players"),
        ("name,email,mail\nA,a@b.c,d@e.f", "line 1: two columns give the email"),
        ("name,email\nSmith, Ann,ann@example.org", "line 2: this row has more cells"),
        ('name,email\n\n"Ann,ann@example.org\nBob,b@c.d', "line 3: this row cannot be read"),
        (PLAIN + "1,Cy,,", "line 4: this player is on line 2 too"),
        (PLAIN + "3,#REF!,c@d.e", "line 4: a formula gave #REF!"),
        (PLAIN + "n/a,Cy,c@d.e", 'line 4: "n/a" is no player\'s number'),
        (PLAIN + "Total,2", 'line 4: "Total" is no player\'s number'),
        (PLAIN + "1.000,Cy,c@d.e", 'line 4: "1.000" is no player\'s number'),
        ("name,email\nAnn,a@b.c\nExported on Friday", "line 3: a new player needs an address"),
        ("name,email\nSaltmarch,other@example.org", "line 2: this may be Saltmarch"),
        ("name\n" + "x\n" * 1001, "limit of 1,000 players"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_in_doubt_is_refused_by_line(read, text, words):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert words in str(refusal.value)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*PLAIN.split(","), *',;"\n\t\r\0=<>1²٣']) | st.text(max_size=3)))
def test_any_text_is_read_into_clean_cells_or_refused_in_words(read, pieces):
    with contextlib.suppress(InputError):
        for number, *cells in read("player,name,email\n" + "".join(pieces)):
            assert number is None or number > 0
            assert all(cell is None or cell == " ".join(cell.split()) for cell in cells)
