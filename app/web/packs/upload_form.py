"""An uploaded pack, which a form carries while its sender chooses what to keep."""

from app.files.pack import MAX_BYTES, stamped_toml
from app.rules.words import listed
from app.services.packs.pack_uploads import Choice, FileIsBehind, Uploaded
from app.web.kit import Form
from app.web.kit.carried import carried_file, in_pieces


def carry(behind: FileIsBehind) -> list[str]:
    return in_pieces(stamped_toml(behind.pack, behind.origin).encode())


def read_upload(form: Form) -> tuple[bytes, Choice | None]:
    if "carried" not in form:
        return form.file("file"), None
    data = carried_file(form, "carried", MAX_BYTES + 1)
    return data, Choice(form.text("keep") != "file", form.integer("latest"))


def announce(done: Uploaded) -> str:
    version = done.summary.version
    if not done.new:
        return f"Nothing has changed: it is still version {version}."
    effect = f" It {listed(done.changes, most=8, separator='; ')}." if done.changes else ""
    return f"Saved as version {version}.{effect}"
