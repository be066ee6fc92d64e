"""A player's past figures and this turn's dealings, in the result XML."""

from lxml.etree import Element
from msgspec.structs import asdict, replace

from legends.engine.club import Position, Post
from legends.engine.facts.profit import Dealing
from legends.formats.elements import add
from legends.formats.result.records import read_record
from legends.formats.xml_file import Node


def add_history(root: Element, post: Post) -> None:
    if post.past or post.dealings:
        history = add(root, "history")
        for position in post.past:
            add(history, "past", **asdict(position))
        for dealing in post.dealings:
            add(history, "dealing", **asdict(dealing))


def with_history(post: Post, node: Node | None) -> Post:
    if node is None:
        return post
    return replace(
        post,
        past=[read_record(each, Position) for each in node.children("past")],
        dealings=[read_record(each, Dealing) for each in node.children("dealing")],
    )
