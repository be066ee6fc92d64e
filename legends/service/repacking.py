"""Packs a database into a zip block by block, taking each unchanged block from the last backup.

An old game's file is nearly all as it was a turn ago, and packing is most of the cost of a backup.
The blocks join into one ordinary stream, so the zip is whole in itself and any program opens it.
"""

import struct
import zlib
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from zlib_ng import zlib_ng

# What reading a damaged zip can raise.
DAMAGE = BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, ValueError

BLOCK = 2**20  # with smaller ones, the thread spends longer waiting for its turn than working
_INDEX = "blocks"  # a member of the zip, with an entry for each block
_ENTRY = struct.Struct("<32sII")  # the block's digest; its packed length and checksum
_HEADER = struct.Struct("<26xHH")  # a member's, which ends with the lengths of what follows it


def pack_into(archive: ZipFile, file: Path, name: str, earlier: Path | None) -> None:
    """`earlier` is a zip that may hold the same blocks. One that is damaged is passed over."""
    with ExitStack() as stack:
        packer = _Packer()
        with suppress(*DAMAGE, OSError, struct.error):
            if earlier:
                packer.learn(stack.enter_context(earlier.open("rb")), name)
        info = ZipInfo.from_file(file, name, strict_timestamps=False)
        info.compress_type = ZIP_DEFLATED
        with file.open("rb") as source, archive.open(info, "w") as member:
            # zipfile has no public way to take packed bytes. If it ever ignores this one, it
            # packs them all itself, and the index is empty.
            member._compressor = packer  # type: ignore[attr-defined]
            while block := source.read(BLOCK):
                member.write(block)
    archive.writestr(_INDEX, bytes(packer.index))


class _Packer:
    """Stands in for zlib's own."""

    def __init__(self) -> None:
        self.index = bytearray()
        self._earlier: IO[bytes] | None = None
        self._known: dict[bytes, tuple[int, int, int]] = {}  # place, length and checksum

    def learn(self, earlier: IO[bytes], name: str) -> None:
        with ZipFile(earlier) as archive:
            index, place = archive.read(_INDEX), archive.getinfo(name).header_offset
        earlier.seek(place)
        place += _HEADER.size + sum(_HEADER.unpack(earlier.read(_HEADER.size)))
        self._earlier = earlier
        for digest, length, checksum in _ENTRY.iter_unpack(index):
            self._known[digest] = place, length, checksum
            place += length

    def compress(self, block: bytes) -> bytes:
        digest = sha256(block).digest()
        packed, checksum = self._recall(digest) or _packed(block)
        self.index += _ENTRY.pack(digest, len(packed), checksum)
        return packed

    def flush(self) -> bytes:
        return zlib.compress(b"", wbits=-zlib.MAX_WBITS)

    def _recall(self, digest: bytes) -> tuple[bytes, int] | None:
        if self._earlier and digest in self._known:
            place, length, checksum = self._known[digest]
            with suppress(OSError):
                self._earlier.seek(place)
                packed = self._earlier.read(length)
                if zlib.crc32(packed) == checksum:  # or one bad sector would spoil every later zip
                    return packed, checksum
        return None


def _packed(block: bytes) -> tuple[bytes, int]:
    packer = zlib_ng.compressobj(2, wbits=-zlib.MAX_WBITS)
    packed = packer.compress(block) + packer.flush(zlib.Z_SYNC_FLUSH)
    return packed, zlib.crc32(packed)
