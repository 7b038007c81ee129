"""Her XP, what it could buy, and asking for it."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import newest_first, number
from sheets.characters.reading import character_or_404, forbid_unless, may_play
from sheets.characters.rules import LONGEST_NAME, cap
from sheets.experience.cap import earned_by_month, month_of
from sheets.experience.holding import in_debt
from sheets.experience.services import today
from sheets.purchases import reading, rules, shop, tiers
from sheets.purchases.forms import AskForm
from sheets.purchases.models import Claim, Purchase, Stage
from sheets.purchases.services import ask
from sheets.traits.display import marks, trait_query

OPEN = (Stage.PENDING, Stage.VOID)
CLAIMS_SHOWN = 5


def _free(me: Member, account: reading.Account) -> Decimal | int:
    if me.chronicle.book.karma.uses_xp:
        return max(account.character.xp_unspent - account.held, Decimal(0))
    return account.chips.free


def _page(me: Member, account: reading.Account) -> dict[str, object]:
    character = account.character
    uses_xp = me.chronicle.book.karma.uses_xp
    return {
        "character": character,
        "uses_xp": uses_xp,
        "chips": account.chips,
        "held": account.held if uses_xp else account.chips.held,
        "free": _free(me, account),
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
    if not chronicle.book.karma.uses_xp:
        return render(request, "sheets/purchases/tokens.html", context)
    if (most := chronicle.book.advancement.monthly_cap) is not None:
        context["month"] = earned_by_month([pk])[pk, month_of(today(chronicle))], most
    return render(request, "sheets/purchases/xp.html", context)


@page(EVERYONE)
def browse(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    chronicle, account = me.chronicle, reading.account_of(character_or_404(me, pk))
    book, group = chronicle.book, shop.group_asked(request, chronicle)
    ware = rules.ware_of(book, group.key) if rules.is_sold(book, group.key) else None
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
            return Done(me.url("sheet", pk), f"{made}: done, for {made.cost}.")
        where = me.url("purchase", pk, made.pk) if me.is_storyteller else me.url("xp", pk)
        return Done(where, f"{made}: asked for, and holding {made.cost}.")

    if response := submit(request, me, form, put_in):
        return response
    group, hollow = book.group[key[0]], buyer.earned.get(key, 0)
    dots = max(offer.was + hollow, cap(book, group, character.generation) or 5)
    waiting = Purchase.objects.filter(character=character, stage=Stage.PENDING, group=key[0])
    sold = rules.is_sold(book, key[0])
    burden = sold and rules.ware_of(book, key[0]) in rules.BOUGHT_OFF and offer.was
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
        "left": _free(me, account) - offer.price,
        "may_earn": rules.is_earned(book, key[0]) and not rules.is_generation(key[1]),
        "sold": sold,
        "burden": burden,
        "reproof": burden and reading.reproof_over(character, key),
        "form": form,
    }
    return render(request, "sheets/purchases/trait.html", context)
