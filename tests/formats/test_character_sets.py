import pytest

from legends.common.faults import InputError
from legends.common.files import Guessed, decode

TEXTS = [
    "NAME 1 É\n",
    "NAME 1001 Zoé",
    "PLAYER 1\nNAME 1001 €5\n",
    "#-=-=-=-=-=-=!!!\n;;;,,,;;;\n1;“…”;;;\n",
    "# coding: koi8-r\nNAME 1001 Rød\n",
    "WAIT\n" * 60_000 + "NAME 1001 Œuvre\n",
]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
@pytest.mark.parametrize(
    "charset", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_alike_however_it_was_saved(text, charset):
    read = decode(text.encode(charset), "f")
    assert read == text
    assert isinstance(read, Guessed) == (charset == "cp1252")


@pytest.mark.parametrize("charset", ["utf-8", "cp1252"])
def test_the_end_of_file_mark_of_dos_is_dropped(charset):
    assert decode("Rød\r\n\x1a".encode(charset), "f") == "Rød\n"


def test_a_label_is_believed_though_the_bytes_would_pass_for_utf_8():
    assert decode("NAME 1 鹿\n".encode("gbk"), "f", "gb2312") == "NAME 1 鹿\n"


def test_a_byte_order_mark_outweighs_a_label():
    assert decode("NAME 1 鹿\n".encode("utf-8-sig"), "f", "gb2312") == "NAME 1 鹿\n"


@pytest.mark.parametrize(
    ("data", "label"),
    [
        (b"WAIT\nNAME 1 \x81\n", ""),
        (b"WAIT\nNAME 1 \0x\n", ""),
        (b"\xef\xbb\xbfWAIT\nNAME 1 R\xf8d\n", ""),
        (b"NAME 1 R\xc3\xb8d\nNAME 2 Zo\xe9", ""),
        (b"WAIT\nNAME 1 \x82\n", "shift_jis"),
    ],
)
def test_what_cannot_be_read_is_refused_at_its_line(data, label):
    with pytest.raises(InputError) as caught:
        decode(data, "f", label)
    assert [fault.line for fault in caught.value.faults] == [2]


def test_a_stray_zero_byte_does_not_turn_a_file_into_chinese():
    with pytest.raises(InputError, match="zero byte"):
        decode(b"PLAYE\0R 1\nNAME 1001 R\xf8d\n", "f")
