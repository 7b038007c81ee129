"""The quick ways of writing widgets and addresses agree with Django's own."""

from datetime import date

import pytest
from django import forms
from django.forms.renderers import TemplatesSetting
from django.test.html import parse_html
from django.urls import NoReverseMatch, reverse
from django.utils.safestring import SafeString

from chronicle.web.addresses import BLANK, address
from chronicle.web.forms import Renderer, datalist

ODD = "\"'><b>&amp;"
CHOICES = [
    ("", "None"),
    (ODD, ODD),
    (ODD + "group", [(1000, 1000), (2, date(1994, 3, 1)), (3, SafeString("<i>Three</i>"))]),
]
WIDGETS = [
    *(kind() for kind in (forms.TextInput, forms.NumberInput, forms.HiddenInput, forms.Textarea)),
    *(kind() for kind in (forms.CheckboxInput, forms.DateInput, forms.DateTimeInput)),
    *(kind() for kind in (forms.TimeInput, forms.EmailInput)),
    *(kind(choices=CHOICES) for kind in (forms.Select, forms.SelectMultiple)),
    *(kind(choices=CHOICES) for kind in (forms.RadioSelect, forms.CheckboxSelectMultiple)),
]


@pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: type(widget).__name__)
def test_a_widget_is_drawn_as_django_draws_it(widget):
    marked = {"id": "it", "class": ODD, "required": True, "disabled": False, "max": 1000}
    for value in (None, "", ODD, 1000, 0):
        for attrs in ({}, marked):
            ours, theirs = (
                widget.render("name", value, dict(attrs), renderer)
                for renderer in (Renderer(), TemplatesSetting())
            )
            assert parse_html(ours) == parse_html(theirs)
            assert "<b>" not in ours


def test_a_choice_drawn_by_itself_is_as_django_draws_it():
    class Asking(forms.Form):
        way = forms.ChoiceField(choices=CHOICES, widget=forms.RadioSelect)

    ours, theirs = (
        [parse_html(str(each) + each.tag()) for each in Asking(renderer=renderer)["way"]]
        for renderer in (Renderer(), TemplatesSetting())
    )
    assert ours == theirs


def test_a_text_keeps_its_opening_newline():
    assert ">\n\nDear" in forms.Textarea().render("text", "\nDear", renderer=Renderer())


def test_suggestions_stay_text():
    assert "<b>" not in datalist(ODD, [ODD])


@pytest.mark.parametrize("slug", ["penance", str(BLANK)])
@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("home", ()),
        ("sheet", (0,)),
        ("sheet", ("7",)),
        ("ghoul", (3, 4)),
        ("rules_chapter", ("a",)),
    ],
)
def test_an_address_is_the_one_that_django_gives(slug, name, args):
    assert address(name, slug, *args) == reverse(name, args=[slug, *args])


@pytest.mark.parametrize("args", [(), (None,), (-1,), (True,), (1, 2)])
def test_an_address_that_no_page_has_is_refused(args):
    with pytest.raises(NoReverseMatch):
        address("sheet", "penance", *args)
