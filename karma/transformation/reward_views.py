from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import in_order, newest_first, number
from karma.transformation import forms, reading, rewards, rules
from karma.transformation.models import Course, Source
from karma.transformation.views import book_or_404
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.characters.rules import TraitKey
from sheets.models import Character, Creature, Trait

PAGE = 20


@page(EVERYONE, system=System.KARMA)
def transformations(request: HttpRequest, me: Member) -> HttpResponse:
    book, changes = book_or_404(me), reading.transformations_for(me)
    given = newest_first(request, reading.rewards_for(me), size=PAGE)
    changing = changes.filter(course=Course.UNDER_WAY).values("character")
    mortals = characters_for(me).exclude(kind=Creature.VAMPIRE).exclude(state__in=GONE)
    context = {
        "changes": in_order(request, changes.order_by("-pk"), size=PAGE),
        "given": given,
        "rewards": [
            (reward, [(share.character, reading.share_in_words(share)) for share in reward.seen])
            for reward in given
        ],
        "has_types": bool(rules.rules_of(book).types),
        "luminaries": mortals.exclude(pk__in=changing).order_by("name"),
    }
    return render(request, "karma/transformation/list.html", context)


@page(STORYTELLERS, system=System.KARMA)
def reward(request: HttpRequest, me: Member) -> HttpResponse:
    book = book_or_404(me)
    everyone = characters_for(me).exclude(state__in=GONE).order_by("name")
    ids = {number(each) or 0 for each in request.GET.getlist("who")}
    too_many = len(ids) > rewards.MOST_SHARES
    # One who has since left play is kept, so that the service refuses by name.
    sharers = [] if too_many else list(characters_for(me).filter(pk__in=ids).order_by("name"))
    if len(sharers) < len(ids) and not too_many:
        raise Http404
    held: dict[int, dict[TraitKey, int]] = {each.pk: {} for each in sharers}
    for trait in Trait.objects.filter(character__in=sharers, rating__gt=0):
        held[trait.character_id][trait.group, trait.name] = trait.rating
    sheets: dict[Character, rules.Traits] = {each: held[each.pk] for each in sharers}
    form = forms.RewardForm(posted(request), book, sheets)

    def act() -> Done:
        data = form.cleaned_data
        source, name, override = Source(data["source"]), data["name"], data["override"]
        rewards.give_reward(me, source, name, form.portions, override=override, **form.why)
        return Done(me.url("transformations"), "The reward is on their sheets.")

    context = {
        "form": form,
        "everyone": everyone,
        "ticked": ids,
        "most": rewards.MOST_SHARES if too_many else 0,
        "has_elder": bool(rules.elder_open_to(book, {})),
    }
    return submit(request, me, form, act) or render(
        request, "karma/transformation/reward.html", context
    )
