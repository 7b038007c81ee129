"""The Blood tab, and what she does with her own blood."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.dice.rules import odds
from chronicle.figures import total
from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STORYTELLERS, page
from chronicle.models import Line, Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import ReasonForm
from sheets.blood import feeding, rules, spending, torpor
from sheets.blood.display import blood_tab
from sheets.blood.forms import DamageForm, FeedForm, HealingRollForm, UseForm
from sheets.blood.reading import LINGERING, STAKED, body_of, cannot_spend
from sheets.characters.reading import character_or_404, tended_or_404
from sheets.conditions.services import conditions_of
from sheets.models import Character, Condition
from sheets.vitals.display import condition, track
from sheets.vitals.rules import DAMAGE, past_the_track
from sheets.vitals.services import blood_limit


@page(EVERYONE, needs="vitae")
def blood(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    return render(request, "sheets/blood/tab.html", blood_tab(me, character_or_404(me, pk)))


@page(EVERYONE, post_only=True, needs="vitae")
def use(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form, tab = tended_or_404(me, pk), UseForm(request.POST), me.url("blood", pk)

    def act() -> Done:
        said = _use(me, character, **form.cleaned_data)
        character.refresh_from_db()
        return Done(tab, f"{said} Blood: {character.blood}.")

    return press(request, me, act, back=tab, form=form)


def _use(me: Member, character: Character, *, act: str, on: str, price: str) -> str:
    match act:
        case "heal":
            spending.heal(me, character, on, seen=price)
            return "Healed."
        case "raise":
            spending.raise_trait(me, character, on, seen=price)
            return f"{on} is raised for the scene."
        case "blush":
            spending.blush(me, character, seen=price)
            return "She is warm, and breathing."
        case "offset":
            spending.seem_alive(me, character, seen=price)
            return "She seems more alive."
        case "discipline":
            spending.pay_for_discipline(me, character, on)
            return f"Paid for {on}."
        case "rise":
            torpor.rise_in_time(me, character)
            return "She rises."
        case _:
            spending.end_scene(me, character)
            return "The scene is over."


@page(EVERYONE, needs="vitae")
def heal_acting(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, book = tended_or_404(me, pk), me.chronicle.book
    kind = request.GET.get("kind", "")
    if kind not in DAMAGE:
        raise Http404
    form = HealingRollForm(posted(request))

    def roll() -> Done:
        given = form.cleaned_data
        attempt = spending.heal_while_acting(
            me, character, kind, seen=(given["dice"], given["difficulty"]), faces=given["faces"]
        )
        return Done(
            request.get_full_path(), "The wound closes." if attempt.healed else "It stays open."
        )

    if response := submit(request, me, form, roll):
        return response
    conditions = list(conditions_of(me.chronicle, character))
    body = body_of(character, conditions)
    pool = rules.healing_pool(book, body, kind)
    obstacle = cannot_spend(character, conditions) or pool.obstacle
    dice, difficulty = total(pool.dice), total(pool.difficulty)
    tonight = Line.objects.filter(
        character_id=pk,
        detail__isnull=False,
        entry__action=spending.ROLLED_HEALING,
        entry__night=me.chronicle.night,
        entry__reversal=None,
    )
    context = {
        "character": character,
        "form": form,
        "kind": kind,
        "pool": pool,
        "dice": dice,
        "difficulty": difficulty,
        "obstacle": obstacle,
        "odds": None if obstacle else odds(dice, difficulty),
        "price": rules.price_of_healing(book, body, kind),
        "last": tonight.order_by("-pk").first(),
    }
    return render(request, "sheets/blood/acting.html", context)


@page(EVERYONE, needs="vitae")
def feed(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = tended_or_404(me, pk)
    room = max(blood_limit(me.chronicle.book, character) - character.blood, 0)
    form = FeedForm(posted(request), me, room)

    def drink() -> Done:
        meal = form.meal
        said = f"She gains {feeding.feed(me, character, meal).kept} blood."
        if meal.kills and me.chronicle.book.blood.vessels[meal.vessel].person:
            said += " The killing is noted on her Beast tab."
        return Done(me.url("blood", pk), said)

    return submit(request, me, form, drink) or render(
        request, "sheets/blood/feed.html", {"character": character, "form": form, "room": room}
    )


@page(EVERYONE, needs="vitae")
def damage(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, book, form = tended_or_404(me, pk), me.chronicle.book, DamageForm(posted(request))

    def take() -> Done:
        outcome = torpor.take_damage(me, character, **form.cleaned_data)
        character.refresh_from_db()
        said = f"She {torpor.OUTCOMES[outcome]}" if outcome else condition(book, character.wounds)
        return Done(me.url("blood", pk), f"{said}.")

    context = {
        "character": character,
        "form": form,
        "track": track(book, character.wounds),
        "free": max(len(book.health) - character.wounds.total, 0),
        "past": [
            (kind, torpor.OUTCOMES[past_the_track(book, kind, vampire=character.is_vampire)])
            for kind in DAMAGE
        ],
    }
    return submit(request, me, form, take) or render(request, "sheets/blood/damage.html", context)


@page(STORYTELLERS, needs="vitae")
def spare(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = character_or_404(me, pk), ReasonForm(posted(request))

    def save() -> Done:
        torpor.spare(me, character, **form.why)
        return Done(me.url("blood", pk), f"{character} is spared.")

    return submit(request, me, form, save) or render(
        request, "sheets/blood/spare.html", {"character": character, "form": form}
    )


@page(SCENE_RUNNERS, needs="vitae")
def carried(request: HttpRequest, me: Member, pk: int, carried: int) -> HttpResponse:
    character, form = character_or_404(me, pk), ReasonForm(posted(request))
    row = get_object_or_404(Condition, pk=carried, character=character, kind__in=LINGERING)

    def clear() -> Done:
        spending.clear_carried(me, row, **form.why)
        said = "The stake is drawn." if row.kind == STAKED else "It has passed."
        return Done(me.url("blood", pk), said)

    return submit(request, me, form, clear) or render(
        request, "sheets/blood/carried.html", {"character": character, "form": form, "row": row}
    )
