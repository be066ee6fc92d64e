"""The `<post>` of a result XML: a player's messages and standing orders."""

from lxml import etree
from lxml.etree import _Element as Element

from legends.engine.club import Message, Post, StandingOrder
from legends.formats.records import read_record
from legends.formats.world_writer import add
from legends.formats.xml_file import Node


def add_post(root: Element, post: Post) -> None:
    if post == Post():
        return
    element = add(root, "post")
    for each in post.messages:
        about = {"writer": str(each.writer), "name": each.name, "to": each.to, "date": each.date}
        etree.SubElement(element, "letter", about).text = each.text
    for order in post.standing:
        add(element, "standing-order", refused=order.refused or None).text = order.text
    for remark in post.remarks:
        add(element, "remark").text = remark


def post_from(node: Node | None) -> Post:
    if node is None:
        return Post()
    return Post(
        [read_record(n, Message, text=n.text) for n in node.children("letter")],
        [read_record(n, StandingOrder, text=n.text) for n in node.children("standing-order")],
        [n.text for n in node.children("remark")],
    )
