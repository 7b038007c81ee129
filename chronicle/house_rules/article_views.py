from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.house_rules import articles
from chronicle.house_rules.forms import ArticleForm, RevisionForm
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Article, Member
from chronicle.web.acts import Done, posted, submit


def _article(me: Member, pk: int) -> Article:
    return get_object_or_404(articles.articles_of(me.chronicle), pk=pk)


@page(EVERYONE)
def read(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    article = _article(me, pk)
    context = {"article": article, "html": articles.as_html(article.text)}
    return render(request, "chronicle/rules/article.html", context)


@page(STORYTELLERS)
def write(request: HttpRequest, me: Member, pk: int | None = None) -> HttpResponse:
    article = Article() if pk is None else _article(me, pk)
    start = {"title": article.title, "text": article.text, "seen": {"version": article.version}}
    form = (
        ArticleForm(posted(request), initial={"reason": "A new rule"})
        if pk is None
        else RevisionForm(posted(request), initial=start)
    )
    context = {"form": form, "article": article}
    if request.POST.get("do") == "preview":
        if form.is_valid():
            context["html"] = articles.as_html(form.cleaned_data["text"])
        return render(request, "chronicle/rules/write.html", context)

    def save() -> Done:
        title, text = form.cleaned_data["title"], form.cleaned_data["text"]
        if pk is None:
            return Done(me.url("article", articles.write_article(me, title, text, **form.why).pk))
        seen = form.cleaned_data["seen"]["version"]
        if request.POST.get("do") == "withdraw":
            articles.revise_article(me, article, "", article.text, seen=seen, **form.why)
            return Done(me.url("rules"), f"“{article}” is withdrawn.")
        articles.revise_article(me, article, title, text, seen=seen, **form.why)
        return Done(me.url("article", pk), "Saved.")

    return submit(request, me, form, save) or render(request, "chronicle/rules/write.html", context)
