"""The `<post>` of a result XML: a player's messages and standing orders."""

from legends.engine.club import Handover, Message, Post, StandingOrder
from legends.formats.markup import element, given, worded
from legends.formats.result.records import read_record
from legends.formats.xml_file import Node


def post_element(outer: str, post: Post) -> str:
    pad, inside = outer + "  ", ""
    for each in post.messages:
        about = given(writer=each.writer, name=each.name, to=each.to, date=each.date)
        inside += worded(pad, "letter", each.text, about)
    for order in post.standing:
        inside += worded(pad, "standing-order", order.text, given(refused=order.refused or None))
    for remark in post.remarks:
        inside += worded(pad, "remark", remark)
    if handover := post.handover:
        lapsed = "".join(worded(pad + "  ", "lapsed", each) for each in handover.lapsed)
        inside += element(pad, "hand-over", given(name=handover.name), children=lapsed)
    return inside and element(outer, "post", children=inside)


def post_from(node: Node | None) -> Post:
    if node is None:
        return Post()
    return Post(
        [read_record(n, Message, text=n.text) for n in node.children("letter")],
        [read_record(n, StandingOrder, text=n.text) for n in node.children("standing-order")],
        [n.text for n in node.children("remark")],
        next(map(_handover, node.children("hand-over")), None),
    )


def _handover(node: Node) -> Handover:
    return read_record(node, Handover, lapsed=[n.text for n in node.children("lapsed")])
