"""Lets any page include the panel of standing orders without loading them itself."""

from django import template

from downtime.orders.outlook import summary

register = template.Library()
register.simple_tag(summary, name="orders_summary")
