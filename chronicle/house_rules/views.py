from itertools import groupby
from operator import itemgetter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.house_rules import reference, services
from chronicle.house_rules.articles import articles_of
from chronicle.house_rules.forms import NewRowForm, RuleForm, UndoForm
from chronicle.house_rules.outline import ABSENT, Node, in_words, outline
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import searched

MOST_LISTED = 8
# The key of its chapter, its title and its value.
Listed = tuple[str, str, str]


def _outline(me: Member) -> Node:
    return outline(me.chronicle.rulebook, me.chronicle.book)


@page(EVERYONE)
def contents(request: HttpRequest, me: Member) -> HttpResponse:
    chapters, words = reference.chapters(me.chronicle, _outline(me)), searched(request)
    articles = articles_of(me.chronicle).order_by("title")
    wanted = words.casefold().split()

    def matches(text: str) -> bool:
        return all(word in text.casefold() for word in wanted)

    leaves = [
        (leaf.path[0], " › ".join(leaf.titles), in_words(leaf.value))
        for chapter in chapters
        if wanted or chapter.changed
        for leaf in chapter.leaves()
        if (wanted or leaf.changed)
    ]
    if not wanted:
        leaves = _folded(leaves, {each.path[0]: each.title for each in chapters})
    context = {
        "query": words,
        "chapters": [(each.path[0], each.title, each.changed) for each in chapters],
        "articles": [each for each in articles if matches(f"{each.title} {each.text}")],
        "settings": [leaf for leaf in leaves if matches(f"{leaf[1]} {leaf[2]}")][:60],
    }
    return render(request, "chronicle/rules/contents.html", context)


def _folded(leaves: list[Listed], titles: dict[str, str]) -> list[Listed]:
    """A chapter with many changes gets one line, so that it does not bury the others."""
    found: list[Listed] = []
    for key, group in groupby(leaves, key=itemgetter(0)):
        its = list(group)
        found += its if len(its) <= MOST_LISTED else [(key, titles[key], f"{len(its)} settings")]
    return found


@page(EVERYONE)
def chapter(request: HttpRequest, me: Member, key: str) -> HttpResponse:
    chapters = reference.chapters(me.chronicle, _outline(me))
    node = next((each for each in chapters if each.path == (key,)), None)
    if not node:
        raise Http404
    context = {
        "title": node.title,
        "blocks": list(reference.blocks(node)),
        "chapters": [(each.path[0], each.title, each is node) for each in chapters],
    }
    return render(request, "chronicle/rules/chapter.html", context)


@page(STORYTELLERS)
def change(request: HttpRequest, me: Member) -> HttpResponse:
    root, path, doing = _outline(me), request.GET.getlist("at"), request.GET.get("do", "")
    node, parent = root.find(path), root.find(path[:-1])
    if not path or not node or not parent:
        raise Http404
    # The book's own rows stay, since the rules and the town refer to them by name.
    removable = parent.shape == "list" or (parent.is_open and node.shipped is ABSENT)
    restorable = node.changed and node.shipped is not ABSENT
    form: RuleForm | UndoForm
    if doing == "add" and node.is_open:
        form = NewRowForm(posted(request), node, me.chronicle.book)
    elif (doing == "remove" and removable) or (doing == "restore" and restorable):
        form = UndoForm(posted(request), initial={"seen": {"value": node.value}})
    elif not doing and node.values:
        form = RuleForm(posted(request), node, me.chronicle.book)
    else:
        raise Http404

    def save() -> Done:
        undone = ABSENT if doing == "remove" else node.shipped
        wanted = form.wanted() if isinstance(form, RuleForm) else undone
        try:
            seen = form.cleaned_data["seen"]["value"]
            services.change_rule(me, node.path, wanted, seen=seen, **form.why)
        except services.BadValue as bad:
            if isinstance(form, RuleForm):
                form.blame(bad)
            raise Refusal("Nothing was saved.") if form.errors else bad from None
        return Done(me.url("rules_chapter", path[0]), "The rule is changed.")

    context: dict[str, Any] = {
        "form": form,
        "node": node,
        "doing": doing,
        "here": f"{request.path}?{reference.query_for(node)}",
        "removable": removable,
        "restorable": restorable,
        "tables": [
            (
                child.title,
                reference.query_for(child),
                [(row.title, reference.query_for(row)) for row in child.children],
            )
            for child in node.children
            if child.is_open and parent.is_open
        ],
    }
    return submit(request, me, form, save) or render(
        request, "chronicle/rules/change.html", context
    )
