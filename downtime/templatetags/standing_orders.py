"""Lets any page include the panel of standing orders without loading them itself."""

from django import template

from chronicle.rulebooks.makeup import Words
from downtime.orders.meals import Meal
from downtime.orders.outlook import summary

register = template.Library()
register.simple_tag(summary, name="orders_summary")


@register.filter
def told(meal: Meal, words: Words) -> str:
    return " ".join(meal.told(words))
