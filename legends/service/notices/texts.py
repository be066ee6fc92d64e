"""The standing texts of the game's mails, from templates/mail/."""

from string import Template

from legends.common.bundled import bundled


def text(name: str, /, **values: object) -> str:
    template = bundled(f"templates/mail/{name}.txt").read_text(encoding="utf-8")
    return Template(template).substitute(values)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part) + "\n"
