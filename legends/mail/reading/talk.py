"""The lines that people write round their orders in a mail: farewells and rows of dashes."""

import re

_RULE = re.compile(r"\s*(?:[-_=*~\u2010-\u2015\u2500]\s*){2,}|\s*[\u2013\u2014]\s*")
_FAREWELL = re.compile(
    r"(?:sent (?:from|with|via|using) |get outlook for |envoyé de |von meinem |enviado d"
    r"|inviato da |verzonden |sendt fra |skickat från |отправлено "
    r"|(?:viele|liebe|beste|mit freundlichen) grü|cordialement|saludos|cordiali saluti"
    r"|met vriendelijke groet|med v[eä]nlig h|с уважением"
    r"|(?:(?:many |best |kind |warm |all the )?(?:thanks|thank you|regards|wishes|best|cheers)"
    r"|yours|sincerely|thx|bye|good luck)\b)",
    re.IGNORECASE,
)


def is_rule(line: str) -> bool:
    """A row of dashes or the like."""
    return _RULE.fullmatch(line[:200]) is not None


def is_farewell(line: str) -> bool:
    return _FAREWELL.match(line.strip()) is not None
