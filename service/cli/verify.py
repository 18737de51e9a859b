"""The command `verify`, which checks a proof and says in words what was checked."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import click

from lanterloo.domain.refusal import counted, listed, with_names

from ..proofs.verify import Broken, Verified, check_earlier_receipt, read_document, verify


def public_key(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", key := text.strip().lower()):
        raise click.ClickException("--key takes a public_key from /v1/signing-keys: 64 hex digits.")
    return key


@click.command("verify")
@click.argument("file")
@click.option(
    "--key",
    "keys",
    type=public_key,
    multiple=True,
    metavar="KEY",
    help="The service's public key, got apart from the proof. May be repeated.",
)
@click.option(
    "--receipt",
    "receipts",
    metavar="FILE",
    multiple=True,
    help="A receipt kept from earlier, or a whole answer or proof with one. May be repeated.",
)
def verify_command(file: str, keys: tuple[str, ...], receipts: tuple[str, ...]) -> None:
    """Check a proof, offline. Exits with 0 if it holds, and 1 if not."""
    try:
        verified = verify(_document(file), keys)
        kept = [check_earlier_receipt(verified, _document(r), keys) for r in receipts]
    except Broken as error:
        click.echo(_printable(f"The proof does NOT hold. {error}"))
        sys.exit(1)
    game = _printable(str(verified.game))
    click.echo(f"The proof holds for game {game}, up to version {len(verified.hashes)}.")
    for heading, lines in (
        ("Checked", _checked(verified, kept)),
        ("Not checked", _not_checked(verified, bool(keys), bool(kept))),
        ("The record shows", _shown(verified)),
    ):
        if told := [f"  - {_printable(line)}" for line in lines]:
            click.echo("\n".join(["", f"{heading}:", *told]))


def _document(path: str) -> Any:
    """Read a proof or a receipt. A missing file exits with 1, where click.File would give 2."""
    try:
        with click.open_file(path, "rb") as file:
            return read_document(file.read())
    except OSError as error:
        raise click.FileError(path, error.strerror) from None


def _checked(verified: Verified, receipts: list[int]) -> Iterator[str]:
    yield f"the signature, by the key {verified.public_key}"
    yield f"the chain of {counted(len(verified.hashes), 'event')}"
    yield f"{counted(verified.disclosed, 'disclosed card')}, each against its commitment"
    yield "the rules and the chips, played again"
    if redealt := verified.replay.redealt:
        yield f"the shuffle of {_numbered('hand', redealt)}, dealt again from the committed seed"
    for version in receipts:
        yield f"your receipt: nothing up to version {version} has changed since it was given"


def _not_checked(verified: Verified, key_given: bool, receipt_given: bool) -> Iterator[str]:
    if not key_given:
        yield "whose key it is: the key came from the file itself. Give --key to be sure"
    if not receipt_given:
        yield "whether the service once signed another history. Give --receipt to test that"
    if veiled := verified.replay.veiled:
        hosted = verified.verdict.state.opening.mode == "hosted"
        yield (
            f"{counted(verified.withheld, 'card')} withheld in {_numbered('hand', veiled)}, "
            f"{'the shuffle there, ' if hosted else ''}and any duty that only those could break"
        )
    if on_trust := verified.replay.on_trust:
        yield f"the flush or revoke at {_numbered('version', on_trust)}, which withheld cards prove"


def _shown(verified: Verified) -> Iterator[str]:
    verdict = verified.verdict
    nets = (f"{name} {net:+}" for name, net in zip(verdict.names, verdict.state.net, strict=True))
    yield f"net chips: {', '.join(nets)}; pool {verdict.state.pool}"
    for version in verified.replay.reseeds:
        yield f"version {version}: a reseed. The game was restored, and may have lost later moves"
    for finding in verdict.findings:
        yield f"version {finding.event.version}: {with_names(finding.detail, verdict.names)}"


def _numbered(noun: str, numbers: Iterable[int]) -> str:
    """Put numbers into words with their noun, as `hand 3` or `hands 1 to 4 and 7`."""
    ordered = sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(ordered), lambda p: p[1] - p[0])]
    told = [run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]
    return f"{noun}{'s' if len(ordered) > 1 else ''} {listed(told)}"


def _printable(text: str) -> str:
    """Escape what is not printable, so that a stranger's file cannot drive the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
