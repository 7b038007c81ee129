"""Cards and chips. A page that uses them links /static/css/tarot.css."""

from django import template

from karma.cards import faces

register = template.Library()
register.simple_tag(faces.face, name="face")
register.simple_tag(faces.back, name="card_back")
register.simple_tag(faces.stack, name="chips")
