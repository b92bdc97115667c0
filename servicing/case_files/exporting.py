"""Makes a case file's PDF and signed JSON, and records who took them."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from audit.keys import own_public_key
from audit.log import Entry, record
from audit.signing import sign
from servicing.case_files.checking import faults_in
from servicing.case_files.contents import FORMAT, MAX_BYTES
from servicing.case_files.gathering import NoCaseFile, Scope, gather
from servicing.case_files.writing import write
from servicing.languages.active import speaking
from servicing.languages.choice import Language

MAY_EXPORT = "servicing.export_casefile"


@dataclass(frozen=True)
class Export:
    reference: str
    pdf: bytes
    json: bytes
    # A file is made despite these, and states them: a complaint may be about just that.
    faults: list[str]

    @property
    def files(self) -> dict[str, bytes]:
        return {f"{self.reference}.pdf": self.pdf, f"{self.reference}.json": self.json}


def export(scope: Scope, actor: str, now: datetime) -> Export:
    """Blocks, for as long as it takes to replay every turn."""
    from servicing.stationery.pdf import render_pdf

    with speaking(Language.ENGLISH):
        case = gather(scope, now)
        faults = faults_in(case)
        pdf = render_pdf(write(case, faults, own_public_key()), case.reference)
    case.pdf_sha256 = hashlib.sha256(pdf).hexdigest()
    signed = sign(FORMAT, case.model_dump(mode="json"), settings.KESTREL_SIGNING_KEY, indent=1)
    if max(len(signed), len(pdf)) > MAX_BYTES:
        raise NoCaseFile(f"A case file can be up to {MAX_BYTES // 2**20} MiB. Choose a shorter period.")
    data = {
        "reference": case.reference,
        "first_day": scope.first_day,
        "last_day": scope.last_day,
        "turns": len(case.turns),
        "faults": len(faults),
        "pdf_sha256": case.pdf_sha256,
        "json_sha256": hashlib.sha256(signed).hexdigest(),
    }
    record(case.chain, [Entry("staff.exported_case_file", data, actor, scope.conversation_id)], now)
    return Export(case.reference, pdf, signed, faults)
