import pytest

from benchmarks.additions import Earlier

OLD = """<result>
  <order line="1" status="done"><message>It marched.</message></order>
  <order line="2" status="refused" reason="syntax"/>
  <row>..f</row>
  <rules>[movement]\nstraight = 5</rules>
</result>"""


def differences(old, new, sentences=False):
    assert old in OLD
    earlier = Earlier({"a.xml": OLD.encode()}, sentences=sentences)
    return list(earlier.differences("a.xml", OLD.replace(old, new).encode()))


@pytest.mark.parametrize(
    "old, new",
    [('line="1"', 'line="1" cost="3"'), ("<row>", "<news/><row>"), ("= 5", "= 5\nuphill = 2")],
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
    ],
)
def test_a_fact_changed_lost_or_gained_is_a_difference(old, new):
    assert differences(old, new)


def test_wording_counts_only_when_asked():
    assert not differences("marched", "went")
    assert differences("marched", "went", sentences=True) == [
        "a.xml: result/order[1]/message[child 1] said 'It marched.', and says 'It went.'"
    ]
