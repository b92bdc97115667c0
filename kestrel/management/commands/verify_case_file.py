import hashlib
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from audit.keys import trusted_keys
from audit.signing import PUBLIC_KEY, Unsound
from servicing.case_files.checking import faults_in, read
from servicing.case_files.contents import MAX_BYTES


class Command(BaseCommand):
    help = "Checks a case file's signature, events, words and PDF. It needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the case file's JSON")
        parser.add_argument("--pdf", type=Path, metavar="FILE", help="the PDF that came with it")
        parser.add_argument(
            "--public-key",
            action="append",
            metavar="KEY",
            help="a key to trust, as the lender gave it; may be repeated. By default, this installation's own keys",
        )

    def handle(self, *args: Any, file: Path, pdf: Path | None, public_key: list[str] | None, **options: Any) -> None:
        keys = ["".join(key.lower().split()) for key in public_key] if public_key else trusted_keys()
        if not all(map(PUBLIC_KEY.fullmatch, keys)):
            raise CommandError("--public-key takes 64 hexadecimal digits, as `kestrel public_key` prints them.")
        document = contents_of(file)
        if document.startswith((b"%PDF", b"PK")):
            raise CommandError(f"{file} is a PDF or a ZIP. Give the JSON file, and the PDF after --pdf.")
        try:
            case = read(document, keys)
        except Unsound as fault:
            hint = "" if public_key else " If another installation made it, give that one's --public-key."
            raise CommandError(f"{file} {fault}.{hint}") from None
        faults = faults_in(case)
        if pdf and hashlib.sha256(contents_of(pdf)).hexdigest() != case.pdf_sha256:
            faults.append(f"{pdf} is not the PDF that was made with this file.")
        if faults:
            raise CommandError("\n".join([f"{case.reference} is signed by a trusted key, but:", *faults]))
        states = Counter(words.state for words in case.words)
        differing = sum(turn.replay.conclusion == "differs" for turn in case.turns)
        self.stdout.write(
            f"{case.reference}, for customer {case.customer_id}, is signed by a trusted key and is unaltered.\n"
            f"Events that match their hashes and links: {len(case.events):,}. Given only as hashes: "
            f"{len(case.withheld):,}.\n"
            f"Messages that match their digests: {states['whole']:,}. Not checked, because erased: "
            f"{states['erased']:,}; because masked: {states['masked']:,}.\n"
            f"Replays that the lender reports as differing: {differing:,}.\n"
            + ("The PDF is the one that was made with it." if pdf else "No PDF was checked: give it with --pdf.")
        )


def contents_of(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise CommandError(f"{path} is over {MAX_BYTES // 2**20} MiB, which no case file is.")
    return content
