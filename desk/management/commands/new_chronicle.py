from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.db import transaction

from chronicle import clock
from chronicle.chronicles.services import usual_settings
from chronicle.hosting.command import LedgerCommand, link_to
from chronicle.members.services import invite
from chronicle.models import Role, User
from chronicle.rulebooks.shelf import NAMES
from desk.founding.forms import FoundingForm
from desk.founding.services import found

CHOICE = f"{', '.join(NAMES[:-1])} or {NAMES[-1]}"


class Command(LedgerCommand):
    help = "Make an empty chronicle, and print an invitation for its storyteller."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="Its address: /c/SLUG/.")
        parser.add_argument("--rulebook", required=True, help=CHOICE)
        parser.add_argument("--name", help="Default: the slug, capitalised.")
        parser.add_argument(
            "--start", metavar="YYYY-MM-DD", help="Its first night. Default: today."
        )
        parser.add_argument(
            "--penance", action="store_true", help="Start from the town of Penance."
        )
        parser.add_argument("--storyteller", metavar="USERNAME", help="An existing account.")

    def handle(self, *args: Any, rulebook: str, **options: Any) -> None:
        if rulebook not in NAMES:
            raise CommandError(f"There is no rulebook {rulebook!r}. Choose {CHOICE}.")
        slug = _clean("slug", options["slug"])
        name = _clean("name", options["name"] or slug.replace("-", " ").title())
        start: date = _clean("start", options["start"] or clock.now().date())
        founder = _account(options["storyteller"]) if options["storyteller"] else None
        with transaction.atomic():
            _, actor = found(
                founder,
                slug=slug,
                book=rulebook,
                start=start,
                settings=usual_settings(name, rulebook),
                with_penance=options["penance"],
            )
            invitation = None if founder else invite(actor, Role.STORYTELLER, days=7)
        self.stdout.write(f"Made {name} at {link_to(f'/c/{slug}/')}")
        if invitation:
            self.stdout.write(f"Its storyteller joins at {link_to(invitation.get_absolute_url())}")


def _clean(field: str, value: object) -> Any:
    try:
        return FoundingForm.base_fields[field].clean(value)
    except ValidationError as error:
        raise CommandError(f"The {field} {value!r} will not do. {error.messages[0]}") from error


def _account(username: str) -> User:
    if user := User.objects.filter(username__iexact=username).first():
        return user
    raise CommandError(f"No account is called {username!r}.")
