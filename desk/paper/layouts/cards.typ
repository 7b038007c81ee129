// Nine to a page, with shared edges, so that one cut serves two cards.
#import "style.typ": *

#let (wide, tall, edge) = (62mm, 84mm, 4mm)
#let cut = (thickness: 0.35pt, paint: pale, dash: "dashed")

#let face(card, size) = {
  set text(size)
  set par(leading: 0.42em, spacing: 0.7em)
  align(center, {
    par(caption(size: size * 0.9, fill: oxblood, say(card.sort)))
    par(text(size * if card.name.clusters().len() > 30 { 1.2 } else { 1.55 }, name(card.name)))
  })
  block(above: 0.7em, below: 0.8em, double-rule)
  if card.text != "" { emph(prose(card.text)) }
  if card.figures.len() > 0 {
    grid(
      columns: (auto, 1fr),
      inset: (y: 0.3em),
      align: (left + horizon, right + horizon),
      stroke: (bottom: hairline),
      ..card.figures.map(((label, value)) => (caption(size: size * 0.9, label), value)).flatten(),
    )
  }
  if card.notes.len() > 0 { par(text(size * 0.92, say(card.notes.join(" ")))) }
  if card.tags.len() > 0 { par(caption(size: size * 0.9, fill: oxblood, card.tags.join(" · "))) }
}

#let foot(card) = grid(columns: (1fr, auto), column-gutter: 2.5mm, align: bottom, {
  set text(7.5pt, fill: faded)
  set par(leading: 0.35em, spacing: 0.55em)
  if card.holder != "" { par(text(8.5pt, fill: ink, name(card.holder))) }
  par(name(data.title))
  par(data.printed)
  par(text(tracking: 0.04em, card.code))
}, qr(card, 17mm))

// The largest type in which it fits, if any does.
#let fitting(card) = {
  let height(it) = measure(block(width: wide - 2 * edge, it)).height
  let room = tall - 2 * edge - height(foot(card)) - 2.5mm
  (10.5pt, 9.5pt, 8.5pt, 7.5pt).find(size => height(face(card, size)) <= room)
}

// The back of a page of cards stays blank, since it is cut up.
#let leaf(index, body) = {
  if index > 0 and data.both_sides { pagebreak(to: "odd") }
  page(margin: 10mm, align(center + top, body))
}

#let cards(all) = context {
  let sized = all.map(card => (card, fitting(card)))
  let pages = sized.filter(it => it.last() != none).chunks(9).map(nine => grid(
    columns: (wide,) * calc.min(nine.len(), 3),
    rows: tall,
    ..nine.map(((card, size)) => grid.cell(stroke: cut, inset: edge, align: left, {
      face(card, size)
      place(bottom, foot(card))
    })),
  ))
  // One with too much to say is as wide as three, and is folded. A great many lines are run
  // together, so that it cannot outgrow the page.
  let (run, used) = ((), 0mm)
  for (card, _) in sized.filter(it => it.last() == none) {
    let lines = card.text.split("\n")
    let words = if lines.len() > 25 { lines.filter(it => it != "").join(" ¶ ") } else { card.text }
    let large = block(width: 3 * wide, stroke: cut, inset: edge, spacing: 0pt, align(left, {
      face(card + (text: words), 10pt)
      foot(card)
    }))
    let height = measure(large).height
    if run.len() > 0 and used + height > 3 * tall {
      pages.push(run.join())
      (run, used) = ((), 0mm)
    }
    run.push(large)
    used += height
  }
  if run.len() > 0 { pages.push(run.join()) }
  for (index, body) in pages.enumerate() { leaf(index, body) }
}
