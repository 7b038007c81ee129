"""The deck, and what a character used in the chapter."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from karma.cards.forms import WordForm
from karma.cards.reading import record_of
from karma.cards.rules.deck import MAJORS, MINORS, SUITS
from karma.cards.rules.effects import SCHOOLS, Gift
from karma.cards.rules.places import disciplines, school_of, skills, usable
from karma.cards.rules.wording import noun, text_of
from karma.cards.using import give_word, take_back_word, words_in
from karma.chapters.models import Stage
from karma.chapters.reading import latest_chapter
from sheets.characters.reading import character_or_404, forbid_unless, may_play
from sheets.characters.rules import Sheet

MAJOR = "Major Arcana"


@page(EVERYONE, system=System.KARMA)
def deck(request: HttpRequest, me: Member) -> HttpResponse:
    book, blank = me.chronicle.book, Sheet()
    suits = {
        suit or MAJOR: [
            (each, text_of(book, each)) for each in MAJORS + MINORS if each.suit == suit
        ]
        for suit in ("", *SUITS)
    }
    kinds = {
        its.called: [name for _, name in skills(book, blank, Gift("skill", sphere=sphere))]
        for sphere, its in book.cards.skills.items()
    }
    taught = disciplines(book, blank, Gift("discipline", basic=SCHOOLS, advanced=SCHOOLS))
    for school in SCHOOLS:
        title = f"{school} {'Discipline' if school == SCHOOLS[0] else 'Sorcery'}"
        kinds[title] = [name for _, name in taught if school_of(book, name) == school]
    context = {"suits": suits.items(), "kinds": kinds.items()}
    return render(request, "karma/cards/deck.html", context)


@page(EVERYONE, system=System.KARMA)
def used(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    book, character = me.chronicle.book, character_or_404(me, pk)
    forbid_unless(may_play(me, character) or request.method != "POST")
    chapter = latest_chapter(me.chronicle_id)
    context: dict[str, object] = {"character": character, "chapter": chapter}
    if not chapter:
        return render(request, "karma/cards/used.html", context)
    record, words = record_of(book, chapter, character), words_in(chapter).filter(character=pk)
    kinds = usable(book, record.winner.sheet)
    form = WordForm(posted(request), (key for keys in kinds.values() for key in keys))

    def say() -> Done:
        if taken := form.cleaned_data["take_back"]:
            word = get_object_or_404(words, pk=taken)
            take_back_word(me, word)
            return Done(request.path, f"{word} is off the list.")
        give_word(me, chapter, character, form.ticked, form.cleaned_data["note"])
        return Done(request.path, "Her word is noted.")

    if response := submit(request, me, form, say):
        return response
    rolled = ((key[1], each.source) for key, each in record.evidence.items() if not each.word)
    context |= {
        "form": form,
        "rolled": sorted(rolled),
        "words": list(words),
        "may_say": may_play(me, character)
        and not character.is_gone
        and chapter.stage != Stage.CLOSED,
        "ticked": request.POST.getlist("used"),
        "lists": [
            (noun(book, Gift(what)), offered)
            for what, keys in kinds.items()
            if not (what == "discipline" and record.winner.mortal)
            and (offered := [(form.value_of(k), k[1]) for k in keys if k not in record.evidence])
        ],
    }
    return render(request, "karma/cards/used.html", context)
