"""Writing secrets, revealing them, and taking a reveal back."""

from collections.abc import Iterable, Mapping
from typing import Any

from chronicle import clock
from chronicle.models import Member, Notice
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from desk.plots.editing import rewrite
from desk.plots.models import Plot, Reveal, Secret
from desk.plots.reading import reveals_kept_by, secrets_kept_by
from desk.plots.services import touch
from sheets.models import Character


def write(author: Member, title: str, text: str, plot: Plot | None = None) -> Secret:
    touch(plot.pk if plot else None)
    return Secret.objects.create(
        chronicle_id=author.chronicle_id,
        plot=plot,
        title=title,
        text=text,
        author=author,
        at=clock.now(),
    )


def revise(author: Member, secret: Secret, values: Mapping[str, Any], *, seen: str) -> None:
    touch(rewrite(secrets_kept_by(author), secret.pk, values, seen).plot_id)


def delete(member: Member, secret: Secret) -> None:
    if not member.is_storyteller and secret.author_id != member.pk:
        raise Refusal("Only its author or a storyteller can delete a secret.")
    if secret.reveals.exists():
        raise Refusal("Someone knows this secret. Take back each reveal before you delete it.")
    secret.delete()


def reveal(staff: Member, secret: Secret, characters: Iterable[Character]) -> list[Character]:
    """Returns those who did not already know."""
    if not secrets_kept_by(staff).filter(pk=secret.pk).exists():
        raise Refusal("That secret has just been deleted.")
    knowing = set(secret.reveals.values_list("character", flat=True))
    told = [each for each in characters if each.pk not in knowing]
    if not told:
        raise Refusal("Everyone you named already knows it.")
    Reveal.objects.bulk_create(
        Reveal(secret=secret, character=each, by=staff, at=clock.now()) for each in told
    )
    # A notice may leave by mail, so it holds nothing of the secret, not even its title.
    tell(
        Word(each.player_id, f"{each} has learned a secret.", where(staff, secret.pk, each.pk))
        for each in told
        if each.player_id and each.player_id != staff.pk
    )
    touch(secret.plot_id)
    return told


def take_back(staff: Member, secret: Secret, pk: int) -> Character:
    found = reveals_kept_by(staff).filter(secret=secret, pk=pk).select_related("character").first()
    if not found:
        raise Refusal("That reveal has already been taken back.")
    Notice.objects.filter(
        member__chronicle_id=staff.chronicle_id, url=where(staff, secret.pk, found.character_id)
    ).delete()
    found.delete()
    return found.character


def where(reader: Member, secret_id: int, character_id: int) -> str:
    return f"{reader.url('her_secrets', character_id)}?secret={secret_id}"
