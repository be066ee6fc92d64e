"""The engine's words as the page says them. It words a thing once, for the report on paper."""

import re

_FUTURE = {
    past: f"will {verb}"
    for past, verb in re.findall(
        r"(\w[\w ]*):([\w ]+)",
        """ate:eat, barred:bar, bought:buy, built:build, changed:change, charmed:charm, cost:cost,
        could not:not be able to, disbanded:disband, drifted:drift, flew:fly, formed:form,
        founded:found, gave:give, had:have, held:hold, learned:learn, left:leave, lost:lose,
        made:make, marched:march, merged:merge, moved:move, needed:need, paid:pay, raised:raise,
        revolted:revolt, sailed:sail, sent:send, set out:set out, sold:sell, stayed:stay,
        stopped:stop, teleported:teleport, took:take, trained:train, was:be, were:be""",
    )
}
_ALWAYS_VERBS = {"went": "will go", "rose to level": "will rise to level"}
# Many are participles too ("2 points left"), so only one that follows its subject is changed.
_SUBJECT = r"(?:\w\)|\d,\d+|\b(?:[Ii]t|and|forces|soldiers|Nothing|Slot \d)) "
_VERB = re.compile(
    rf'"[^"]*"|(?:({_SUBJECT})({"|".join(_FUTURE)})|\b({"|".join(_ALWAYS_VERBS)}))\b'
    r"(?! \(\w+\)| last seen| when last seen)"  # the end of a name, or what is truly past
)
_CURES = {
    "with T6": "with the Load button",
    "with T9": "with the Load button",
    "with L1": "with the Form button",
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
        return subject + _FUTURE[verb] if verb else _ALWAYS_VERBS.get(plain, found[0])

    return cured(_VERB.sub(future, words))


def cured_within(data: object) -> object:
    """For a report as plain data. What people wrote stays as they wrote it."""
    if isinstance(data, dict) and data.get("kind") not in ("messages", "story"):
        return {key: cured_within(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(cured_within, data))
    return cured(data) if isinstance(data, str) else data
