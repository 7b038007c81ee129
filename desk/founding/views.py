from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.accounts.access import account_of
from chronicle.journal.keys import keep_receipt
from chronicle.models import Member, Receipt, User
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, arrive, hash_of, key_of, posted
from desk.founding.forms import FoundingForm
from desk.founding.services import found


@login_required
def new_chronicle(request: HttpRequest) -> HttpResponse:
    form = FoundingForm(posted(request))
    if form.is_bound and (done := _found_once(request, form)):
        return arrive(request, done)
    return render(request, "desk/new_chronicle.html", {"form": form})


@transaction.atomic
def _found_once(request: HttpRequest, form: FoundingForm) -> Done | None:
    # There is no chronicle to lock yet, so a double tap queues on her account.
    user = User.objects.select_for_update(no_key=True).get(pk=account_of(request).pk)
    key, request_hash = key_of(request), hash_of(request)
    receipts = Receipt.objects.filter(member__user=user, key=key, request_hash=request_hash)
    if key and (receipt := receipts.first()):
        return Done(*receipt.result)
    if not form.is_valid():
        return None
    terms = {name: form.cleaned_data[name] for name in ("slug", "book", "start", "with_penance")}
    try:
        chronicle, me = found(user, settings=form.settings(), **terms)
    except Refusal as refusal:
        form.add_error("slug", str(refusal))
        return None
    assert isinstance(me, Member)
    done = Done(me.url("home"), f"{chronicle} has begun.")
    keep_receipt(me, key, request_hash, done)
    return done
