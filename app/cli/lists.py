"""`adjutant lists check`: report every fault in a pack file."""

import sys
from pathlib import Path

from app.cli.files import read_file
from app.errors import Invalid
from app.files.pack import MAX_BYTES, read_pack_file
from app.rules.army import FaultyPack
from app.rules.words import counted


def check(path: Path) -> None:
    try:
        pack = read_pack_file(read_file(path, MAX_BYTES))
    except FaultyPack as faulty:
        for fault in faulty.faults:
            print(f"{path}: {fault}", file=sys.stderr)
        raise Invalid(f"{path} has {counted(len(faulty.faults), 'fault')}.") from None
    encoding = sys.stdout.encoding or "utf-8"
    name = pack.name.encode(encoding, "replace").decode(encoding)
    print(f"{name} ({pack.id}) has no faults.")
    print(
        f"Nations: {len(pack.nations)}. Divisions: {len(pack.divisions)}. "
        f"Battalions: {len(pack.battalions)}. Upgrades: {len(pack.upgrades)}. "
        f"Cross-attachments: {len(pack.attachments)}."
    )
