"""The engine's words as the page says them. It words a thing once, for the report on paper."""

import re

_PAST = (
    "ate barred bought built changed charmed cost disbanded drifted flew formed founded gave had "
    "held learned left lost made marched merged moved needed paid raised revolted sailed sent sold "
    "stayed stopped teleported took trained was were"
)
_PLAIN = (
    "eat bar buy build change charm cost disband drift fly form found give have "
    "hold learn leave lose make march merge move need pay raise revolt sail send sell "
    "stay stop teleport take train be be"
)
_VERBS = dict(zip(_PAST.split(), _PLAIN.split(), strict=True))
_VERBS |= {"could not": "not be able to", "set out": "set out"}
_ALWAYS_VERBS = {"went": "will go", "rose to level": "will rise to level"}
# Many are participles too ("2 points left"), so only one that follows its subject is changed.
_SUBJECT = r"(?:\w\)|\b(?:at \d+,\d+|[A-Z][a-z]+ \d+|[Ii]t|and|forces|soldiers|Nothing)) "
_VERB = re.compile(
    rf'"[^"]*"|(?:({_SUBJECT})({"|".join(_VERBS)})|\b({"|".join(_ALWAYS_VERBS)}))\b'
    r"(?! \(\w+\)| last seen| when last seen)"  # the end of a name, or what is truly past
)
_CURES = {
    "with T6": "with the Load button",
    "with T9": "with the Load button",
    "with L1": "with the Load button",
    "use MOVE with TO": "choose a goal on the map",
    "AWAY 0 ends that sooner": "You can end that sooner under Going away?, beside the map",
}
_CURE = re.compile("|".join(rf"\b{words}\b" for words in _CURES))


def cured(words: str) -> str:
    """With the page's own buttons in place of order codes that it shows nowhere."""
    return _CURE.sub(lambda found: _CURES[found[0]], words)


def foretold(words: str) -> str:
    """The same for a forecast, which tells of what has not happened yet."""

    def future(found: re.Match[str]) -> str:
        subject, verb, plain = found.groups()
        return f"{subject}will {_VERBS[verb]}" if verb else _ALWAYS_VERBS.get(plain, found[0])

    return cured(_VERB.sub(future, words))


def cured_within(data: object) -> object:
    """For a report as plain data. What people wrote stays as they wrote it."""
    if isinstance(data, dict) and data.get("kind") not in ("messages", "story"):
        return {key: cured_within(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(cured_within, data))
    return cured(data) if isinstance(data, str) else data
