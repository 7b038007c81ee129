"""A table's live pages."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, Role, System
from chronicle.push.commands import command, sent_in
from chronicle.push.streams import stream
from chronicle.web.forms import NameField
from karma.auction import boards, services
from karma.auction.boards import Board
from karma.auction.models import Auction
from karma.auction.reading import auction_or_404
from karma.auction.rules.bidding import End, Open, Pass, Raise


class TapForm(forms.Form):
    do = forms.ChoiceField(choices=[(n, n) for n in ("Open", "Raise", "Pass", "End", "Undo")])
    stamp = forms.IntegerField()
    card = forms.CharField(required=False, max_length=24)
    amount = forms.IntegerField(required=False)
    overrule = NameField(required=False, max_length=300)


@page(EVERYONE, system=System.KARMA)
def table(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    auction = auction_or_404(me, pk)
    if "screen" in request.GET and request.method != "POST":
        context = {"auction": auction, "board": Board(auction).screen()}
        return render(request, "karma/auction/screen.html", context)
    if request.method != "POST":
        context = {"auction": auction, "board": Board(auction).html(me)}
        return render(request, "karma/auction/table.html", context)
    if me.role == Role.AUDITOR:
        raise PermissionDenied("An auditor can watch an auction, but takes no part in it.")
    # Apart from the command, so that its refusal does not roll back what the table has learnt.
    services.follow(auction)
    return command(
        request,
        me,
        lambda: _obey(me, auction, request.POST),
        back=me.url("auction", pk),
        draw=lambda: Board(auction_or_404(me, pk)).html(me),
        may_overrule=lambda refusal: isinstance(refusal, services.HouseRuled) and me.is_storyteller,
    )


def _obey(me: Member, auction: Auction, posted: QueryDict) -> object:
    sent = sent_in(TapForm(posted))
    stamp, amount = sent["stamp"], sent["amount"] or 0
    if sent["do"] == "Undo":
        services.undo(me, auction, stamp=stamp)
        return None
    taps: dict[str, Open | Raise | Pass | End] = {
        "Open": Open(stamp=stamp, card=sent["card"], amount=amount),
        "Raise": Raise(stamp=stamp, amount=amount),
        "Pass": Pass(stamp=stamp, overrule=sent["overrule"] if me.is_storyteller else ""),
        "End": End(stamp=stamp),
    }
    return services.act(me, auction, taps[sent["do"]])


@page(EVERYONE, system=System.KARMA)
def follow(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    auction = auction_or_404(me, pk)
    board = Board(auction)
    if "screen" in request.GET:
        audiences, html = [boards.SCREEN], board.screen()
    else:
        audiences, html = [boards.audience_of(me), boards.ONLOOKER], board.html(me)
    return stream(request, me, audiences=audiences, version=auction.version, html=html)
