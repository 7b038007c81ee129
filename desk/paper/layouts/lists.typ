#import "style.typ": *

#let ledger(columns, titles, align: left + horizon, rows) = {
  set table.cell(breakable: false)
  table(
    columns: columns,
    align: align,
    inset: (x: 1.5mm, y: 2.3mm),
    stroke: (x: none, top: none, bottom: hairline),
    table.header(..titles.map(title => caption(size: 9pt, title))),
    ..rows.flatten(),
  )
}

#let precedence(order) = {
  masthead(name(data.title), order.title, order.rule)
  if order.places.len() == 0 { return aside[Nobody is at court yet.] }
  // Where Status is dots alone, nobody is known for anything.
  let named = order.places.any(it => it.traits.len() > 0)
  ledger(
    (12mm, 1fr, if named { 1fr } else { auto }, auto),
    ([Place], [Who], if named [Known for] else [], [Status]),
    align: (center + horizon, left + horizon, left + horizon, center + horizon),
    order.places.map(it => (
      text(14pt, fill: oxblood, if it.number == none [—] else { str(it.number) }),
      {
        text(13pt, name(it.name))
        let about = (
          ..it.offices.map(office => caption(size: 9.5pt, fill: oxblood, say(office))),
          ..if it.clan != "" { (aside(name(it.clan)),) },
          ..if not it.acknowledged { (aside[not acknowledged],) },
        )
        if about.len() > 0 { linebreak() + about.join[ · ] }
      },
      emph(it.traits.map(name).join[, ]),
      text(13pt, str(it.status)),
    )),
  )
}

#let sign-in(list) = {
  masthead(
    [#name(data.title) · #list.title],
    list.game,
    (list.when, ..if list.place != "" { (name(list.place),) }).join[ · ],
  )
  set text(11pt)
  aside[If you have more than one character, tell the door which of them earns tonight.]
  ledger((12mm, 1fr, 1fr), ([Here], [Member], [Signed]), list.rows.map(it => (
    tick-box(if it.here { cross }),
    name(it.name),
    [],
  )))
  block(breakable: false, above: 7mm, {
    ruled[Walk-ins and visitors]
    ledger(
      (12mm, 1fr, 1fr, 2fr),
      ([Here], [Name], [Home game], [Signed]),
      ((tick-box(none), [], [], []),) * 8,
    )
  })
}
