import pytest

from benchmarks.additions import WORDED_FIELDS, Earlier
from legends.common.wording import factual_fields
from legends.engine.facts.fact import fact_types

OLD = """<result>
  <order line="1" status="done"><message>It marched.</message></order>
  <order line="2" status="refused" reason="syntax"/>
  <march sum="human 20" points="20"/>
  <fact>{"type":"journey-continued","items":{"food":9},"ended":null,"account":"It goes on."}</fact>
  <fact>{"type":"battle-fought","outline":{"sides":[{"name":"the monsters","dead":7}]}}</fact>
  <fact>{"type":"rumour-heard","creatures":"2 oxen"}</fact>
  <rumour id="90" creatures="4 ghosts"/>
  <row>..f</row>
  <rules>[movement]\nstraight = 5</rules>
</result>"""


def differences(old, new, sentences=False):
    assert old in OLD
    earlier = Earlier({"a.xml": OLD.encode()}, sentences=sentences)
    return list(earlier.differences("a.xml", OLD.replace(old, new).encode()))


@pytest.mark.parametrize(
    "old, new",
    [
        ('line="1"', 'line="1" cost="3"'),
        ("<row>", "<news/><row>"),
        ("= 5", "= 5\nuphill = 2"),
        ('"ended"', '"late":true,"ended"'),
    ],
)
def test_an_addition_is_no_difference(old, new):
    assert differences(old, new, sentences=True) == []


@pytest.mark.parametrize(
    "old, new",
    [
        ('"done"', '"partial"'),
        (' reason="syntax"', ""),
        ('line="1"', 'line="1" reason="syntax"'),
        ("<row>", '<order line="3"/><row>'),
        ("</row>", "</row><row>...</row>"),
        ("<message>It marched.</message>", ""),
        ("..f", "..h"),
        ("= 5", "= 6"),
        ("straight", "level"),
        ('points="20"', 'points="21"'),
        ('"journey-continued"', '"gift-received"'),
        ('"food":9', '"food":9,"iron":1'),
        ('"ended":null,', ""),
        ('"dead":7', '"dead":8'),
        (',"account":"It goes on."', ""),
    ],
)
def test_a_fact_changed_lost_or_gained_is_a_difference(old, new):
    assert differences(old, new)


def test_wording_counts_only_when_asked():
    assert not differences("marched", "went")
    assert differences("marched", "went", sentences=True) == [
        "a.xml: result/order[1]/message[child 1] said 'It marched.', and says 'It went.'"
    ]


@pytest.mark.parametrize(
    "old, new",
    [
        ("goes on", "carries on"),
        ("human 20", "20 for a human"),
        ("the monsters", "monsters"),
        ("2 oxen", "two oxen"),
        ("4 ghosts", "four ghosts"),
    ],
)
def test_so_does_wording_in_a_fact_or_an_attribute(old, new):
    assert not differences(old, new)
    assert len(differences(old, new, sentences=True)) == 1


def test_the_worded_fields_are_those_that_the_engine_calls_wording():
    worded = {
        (kind, name)
        for kind, each in fact_types().items()
        for name in each.__struct_fields__
        if name not in factual_fields(each)
    }
    assert worded == WORDED_FIELDS
