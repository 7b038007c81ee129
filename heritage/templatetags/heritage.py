"""Heritage's cards and boards. A page that uses them links /static/css/heritage-cards.css.

    {% person box card ancilla kin %}   A character by her key. Both of the last two are optional:
                                        an `Ancilla` turns her to her elevated side, and a `Kin`
                                        adds her tokens, torpor and exhaustion.
    {% person ... compact=True %}       Portrait, name, gems and tokens, for a tree.
    {% portrait box card ancilla %}     Her picture alone, square, hidden from screen readers.
    {% scheme card %}                   These three take the `Scheme`, `Mission` or `Boon` itself.
    {% mission card %}
    {% boon card %}
    {% gem word %}                      Shape, colour and word for an attribute or a type.
    {% gem word bare=True %}            The word is there for screen readers only.
    {% clan box key %}                  A clan's device and name. It takes `bare` too.
    {% token "power" 3 %}               Or "infamy".
    {% clans_board state %}             A figure with its caption. The page gives the heading.
    {% beast_board state names %}
    {% princes_board state %}

A card is made of spans, so it may stand in a button, a link or a label. It fills the width that
its parent gives it, and has none of its own. A character stands upright from 9rem, and lies on
her side from 17rem, so that five make a short list on a phone. Schemes, missions and boons want
10rem. A compact card is `--compact` wide (4.25rem unless set) and shrinks to 3.7rem; the
picture alone fills its parent. A board wants 17rem to 30rem.
"""

from django import template

from heritage.art import beast, cards, clans, marks, portraits, princes

register = template.Library()
register.simple_tag(cards.person)
register.simple_tag(cards.scheme)
register.simple_tag(cards.mission)
register.simple_tag(cards.boon)
register.simple_tag(portraits.portrait)
register.simple_tag(marks.gem)
register.simple_tag(marks.clan)
register.simple_tag(marks.token)
register.simple_tag(clans.board, name="clans_board")
register.simple_tag(beast.board, name="beast_board")
register.simple_tag(princes.board, name="princes_board")
