"""Her XP, what it could buy, and asking for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import newest_first, number
from sheets.characters.reading import character_or_404, forbid_unless, may_play
from sheets.characters.rules import cap
from sheets.experience.cap import earned_by_month, month_of
from sheets.experience.holding import in_debt
from sheets.experience.services import today
from sheets.purchases import reading, rules, shop, tiers
from sheets.purchases.forms import AskForm
from sheets.purchases.models import Claim, Purchase, Stage
from sheets.purchases.services import ask
from sheets.traits.display import marks, trait_query
from sheets.traits.forms import LONGEST_NAME

OPEN = (Stage.PENDING, Stage.VOID)
CLAIMS_SHOWN = 5


def _page(me: Member, account: reading.Account) -> dict[str, object]:
    character = account.character
    return {
        "character": character,
        "held": account.held,
        "free": max(character.xp_unspent - account.held, 0),
        "may_ask": may_play(me, character) and not character.is_gone,
    }


@page(EVERYONE)
def xp(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    chronicle, account = me.chronicle, reading.account_of(character_or_404(me, pk))
    purchases = Purchase.objects.filter(character_id=pk).order_by("pk")
    claims = Claim.objects.filter(character_id=pk).order_by("-pk")
    pending = list(purchases.filter(stage=Stage.PENDING))
    context = _page(me, account) | {
        "debt": in_debt(account.character),
        "reproofs": [
            (each, trait_query(each.trait.group, each.trait.name))
            for each in reading.reproofs_of(account.character)
        ],
        "reviews": reading.reviews(chronicle, pending),
        "claims": claims.filter(stage=Stage.PENDING),
        "shelves": shop.shelves(chronicle, account.buyer),
        "page": newest_first(request, purchases.exclude(stage__in=OPEN), size=10),
        "past_claims": claims.exclude(stage__in=OPEN)[:CLAIMS_SHOWN],
    }
    if (most := chronicle.book.advancement.monthly_cap) is not None:
        context["month"] = earned_by_month([pk])[pk, month_of(today(chronicle))], most
    return render(request, "sheets/purchases/xp.html", context)


@page(EVERYONE)
def browse(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    chronicle, account = me.chronicle, reading.account_of(character_or_404(me, pk))
    book, group = chronicle.book, shop.group_asked(request, chronicle)
    ware = rules.ware_of(book, group.key)
    traits = [name for _, name in rules.specialisable(book, account.buyer.sheet)]
    context = _page(me, account) | {
        "group": group,
        "ware": ware,
        "offers": shop.offers_in(chronicle, account.buyer, group) if ware else (),
        "is_earned": rules.is_earned(book, group.key),
        "may_name": ware and not group.fixed and ware not in rules.BOUGHT_OFF,
        "specialisable": traits,
        "longest_field": LONGEST_NAME - len(": ") - max(map(len, traits), default=0),
        "most_points": rules.highest_ritual(book) if ware == "ritual" else rules.MOST_POINTS,
    }
    return render(request, "sheets/purchases/browse.html", context)


@page(EVERYONE)
def trait(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    chronicle, account = me.chronicle, reading.account_of(character_or_404(me, pk))
    book, character, buyer = chronicle.book, account.character, account.buyer
    key = shop.trait_asked(request, chronicle, buyer)
    points = min(number(request.GET.get("points")) or 0, rules.MOST_POINTS)
    offer = rules.quote(book, buyer, key, points)
    known = reading.others_known_to(me, character) if offer.lesson else {}
    form = AskForm(posted(request), offer.lesson, known)
    forbid_unless(not form.is_bound or may_play(me, character))

    def put_in() -> Done:
        typed = form.cleaned_data
        terms = {"points": points, "tutor": typed.get("tutor"), "note": typed["note"]}
        made = ask(me, character, key, seen=(typed["rating"], typed["price"]), **terms)
        if not made.is_pending:
            return Done(me.url("sheet", pk), f"{made}: done, for {made.price} XP.")
        where = me.url("purchase", pk, made.pk) if me.is_storyteller else me.url("xp", pk)
        return Done(where, f"{made}: asked for, and holding {made.price} XP.")

    if response := submit(request, me, form, put_in):
        return response
    group, hollow = book.group[key[0]], buyer.earned.get(key, 0)
    dots = max(offer.was + hollow, cap(book, group, character.generation) or 5)
    waiting = Purchase.objects.filter(character=character, stage=Stage.PENDING, group=key[0])
    burden = rules.ware_of(book, key[0]) in rules.BOUGHT_OFF and offer.was
    context = _page(me, account) | {
        "group": group,
        "name": key[1],
        "query": trait_query(*key),
        "offer": offer,
        "dots": marks(offer.was, dots, "dots", hollow) if group.style == "dots" else "",
        "hollow": hollow,
        "powers": tiers.powers_of(book, key[1]) if key[0] == tiers.DISCIPLINES else (),
        "waiting": waiting.filter(name=key[1]).first(),
        "obstacle": reading.cannot_ask(account, offer),
        "at_once": offer.simple and book.advancement.at_once,
        "left": character.xp_unspent - account.held - offer.price,
        "may_earn": rules.is_earned(book, key[0]) and not rules.is_generation(key[1]),
        "burden": burden,
        "reproof": burden and reading.reproof_over(character, key),
        "form": form,
    }
    return render(request, "sheets/purchases/trait.html", context)
