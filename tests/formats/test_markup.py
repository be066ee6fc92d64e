import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from legends.formats import markup

TEXTS = st.text(st.sampled_from("a <>&\"'\n\r\t\xa0é]–😀"), max_size=12)


@given(TEXTS, TEXTS)
def test_text_is_written_just_as_lxml_writes_it(name, words):
    tree = etree.Element("note", name=name)
    tree.text = words
    assert markup.worded("", "note", words, markup.given(name=name)) == markup.from_tree("", tree)


@pytest.mark.parametrize("write", [markup.escaped, markup.quoted])
def test_what_xml_cannot_hold_is_never_written(write):
    with pytest.raises(ValueError, match="cannot hold"):
        write("a\0")
