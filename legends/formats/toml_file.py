"""Reads a TOML file into a typed struct, with errors that name the line, the key and the cure."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache, cached_property
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from legends.common import limits
from legends.common.faults import Fault, InputError, faulty
from legends.common.prose import listing, shorten, suggest

T = TypeVar("T")
Tree = dict[str, Any]

_KEY = r"""(?:[^\s=.,{}\[\]"'#]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"
_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
# Comments and long texts are matched only to be passed over.
_RUNS = re.compile(
    r"#.*|'''(?s:.*?)(?:'{3,5}|\Z)|"
    r'"""(?s:\\.|.)*?(?:"{3,5}|\Z)|'
    rf"(?:{_PART})(?P<more>(?:[^\S\n]*+\.[^\S\n]*+(?:{_PART})){{{limits.KEY_PARTS}}})?"
)
MOST_FAULTS = 40  # each costs a search for its cure
_BIGGEST, _FINEST = 1_000_000, 4  # within these, no sum in the game outgrows Decimal's precision
# It is slow, and asked for at every reading of rules.
type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


class TomlFile:
    """`TomlFile(text, name).convert(Settings)`, or change `tree` in between."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self._refuse_long_keys()
        try:
            # A no-break space comes with text pasted from a web page, and looks like any other.
            self.tree: Tree = tomllib.loads(text.replace("\xa0", " "), parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise self._unreadable(error) from None

    def convert(self, into: type[T]) -> T:
        self.refuse(first_faults(_misfits(self.tree, type_info(into), "")))
        try:
            return msgspec.convert(self.tree, into)
        except msgspec.ValidationError as error:
            raise faulty(self.name, None, str(error)) from None

    def refuse(self, faults: list[tuple[str, str]]) -> None:
        """Raises InputError if there are any faults, each given as (dotted key, message)."""
        if faults:
            raise InputError(
                Fault(
                    self.name,
                    _line_of(key, self._lines),
                    f"{shorten(key, 120) or 'the file'}: {message}",
                )
                for key, message in faults
            )

    def line_of(self, key: str) -> int | None:
        """None unless the file itself gives that dotted key."""
        inner = self.tree
        for part in key.split("."):
            if not (isinstance(inner, dict) and part in inner):
                return None
            inner = inner[part]
        return _line_of(key, self._lines)

    def _refuse_long_keys(self) -> None:
        """The parser's time and memory grow with the square of a key's parts."""
        if long := next((run for run in _RUNS.finditer(self.text) if run["more"]), None):
            line = self.text.count("\n", 0, long.start()) + 1
            message = f"this key is over the limit of {limits.KEY_PARTS} parts. Remove it."
            raise faulty(self.name, line, message)

    @cached_property
    def _lines(self) -> dict[str, int]:
        """The line of each table header and key. Keys of inline tables share their parent's."""
        lines: dict[str, int] = {}
        table: list[str] = []
        counts: dict[str, int] = {}
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(rf"\s*\[(\[?)\s*({_DOTTED})", line):
                table = []
                for part in _parts(header[2]):
                    if ".".join(table) in counts:
                        table.append(str(counts[".".join(table)]))
                    table.append(part)
                if header[1]:
                    counts[".".join(table)] = counts.get(".".join(table), 0) + 1
                    table.append(str(counts[".".join(table)]))
                path = table
            elif key := re.match(rf"\s*({_DOTTED})\s*=", line):
                path = table + _parts(key[1])
            else:
                continue
            for end in range(1, len(path) + 1):
                lines.setdefault(".".join(path[:end]), number)
        return lines

    def _unreadable(self, error: BaseException) -> InputError:
        cause, _, where = str(error).partition(" (at ")
        lines = self.text.split("\n")
        found = re.match(r"line (\d+)", where)
        number = int(found[1]) if found else len(lines) if where else None
        line = lines[number - 1] if number else ""
        if re.search("[“”„‘’]", line):
            cure = 'Replace the curly quotes with straight ones (").'
        elif re.search(r"=\s*-?\d+,\d", line):
            cure = "Write a decimal with a point (1.5), and a thousand without a comma."
        elif "\\" in line:
            cure = "Put text with a backslash in single quotes, as in 'C:\\games'."
        elif "twice" in cause or "overwrite" in cause:
            cure = "It is given twice: keep one."
        else:
            cure = 'Write key = value, with text in "quotes" and true or false in small letters.'
        return faulty(self.name, number, f"this is not TOML: {shorten(cause, 80)}. {cure}")


def first_faults(faults: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return list(islice(faults, MOST_FAULTS))


def _parts(dotted: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(_KEY, dotted)]


def _line_of(key: str, lines: dict[str, int]) -> int | None:
    while key and key not in lines:
        key = key.rpartition(".")[0]
    return lines.get(key)


def _misfits(value: object, wanted: inspect.Type, key: str) -> Iterator[tuple[str, str]]:
    """Walks the tree beside its type, since msgspec stops at one fault and hides table keys."""
    below = f"{key}." if key else ""
    if isinstance(value, dict | list) and len(value) > limits.TABLE_ENTRIES:
        yield key, f"this is over the limit of {limits.TABLE_ENTRIES:,} entries. Give fewer."
    elif isinstance(wanted, inspect.Metadata):
        yield from _misfits(value, wanted.type, key)
    elif isinstance(wanted, inspect.UnionType):
        choices = [each for each in wanted.types if not isinstance(each, inspect.NoneType)]
        yield from min((first_faults(_misfits(value, each, key)) for each in choices), key=len)
    elif isinstance(wanted, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field for field in wanted.fields}
        for name, inner in value.items():
            if name in fields:
                yield from _misfits(inner, fields[name].type, below + name)
            else:
                yield below + name, f"there is no such key. {suggest(name, fields)}"
        if missing := [name for name, f in fields.items() if f.required and name not in value]:
            yield key, f"add {listing(missing)}."
    elif isinstance(wanted, inspect.DictType) and isinstance(value, dict):
        for name, inner in value.items():
            yield from _misfits(name, wanted.key_type, below + name)
            yield from _misfits(inner, wanted.value_type, below + name)
    elif isinstance(wanted, inspect.CollectionType) and isinstance(value, list):
        for number, inner in enumerate(value, 1):
            yield from _misfits(inner, wanted.item_type, f"{below}{number}")
    elif cure := _cure(value, wanted):
        yield key, f"{shorten(_shown(value))} will not do. {cure}"


def _shown(value: object) -> str:
    try:
        shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
        return re.sub("://.*", "://…", shown, flags=re.DOTALL)  # a channel's URL is a secret
    except (ValueError, RecursionError):  # too long a number, or too deep a list, to print
        return "this"


def _cure(value: object, wanted: inspect.Type) -> str | None:
    """What to write instead, or None if the value will do (or only msgspec can tell)."""
    match wanted:
        case inspect.StructType() | inspect.DictType():
            return "Give a table of keys and values."
        case inspect.CollectionType():
            return "Give a list in square brackets."
        case inspect.BoolType() if not isinstance(value, bool):
            return "Give true or false, without quotes."
        case inspect.LiteralType(values=choices) if value not in choices:
            return suggest(_shown(value).strip('"'), map(str, choices))
        case inspect.IntType(ge=least, le=most):
            least, most = -(2**63) if least is None else least, 2**63 - 1 if most is None else most
            if type(value) is not int or not least <= value <= most:
                span = f" from {least:,} to {most:,}" if wanted.le is not None else ""
                return f"Give a whole number{span}, without quotes."
        case inspect.DecimalType():
            is_whole = type(value) is int and abs(value) <= _BIGGEST
            figure = Decimal(str(value) if is_whole or type(value) is Decimal else "nan")
            if not figure.is_finite() or figure.copy_abs() > _BIGGEST:
                return f"Give a number of up to {_BIGGEST:,}, without quotes."
            if figure != round(figure, _FINEST):
                return f"Give at most {_FINEST} decimals."
        case inspect.StrType(min_length=least, max_length=most):
            if not isinstance(value, str):
                return 'Give text in "quotes".'
            if not (least or 0) <= len(value) <= (most or len(value)):
                return f"Give {least or 0} to {most} characters." if most else "Give some text."
    return None
