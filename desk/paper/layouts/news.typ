#import "style.typ": *

#let entry(margin, body) = block(above: 14pt, below: 14pt, grid(
  columns: (32mm, 1fr),
  column-gutter: 4mm,
  text(top-edge: 7.3pt, caption(size: 9.5pt, margin)), body,
))
#let asked(words) = text(10pt, fill: faded, style: "italic", prose(words))

#let news(hers) = {
  masthead(
    [#name(data.title) · Rumours and answers],
    hers.title,
    if hers.player != "" [For #name(hers.player) alone],
  )
  set text(11.5pt)
  set par(leading: 0.55em)
  if hers.rumours.len() > 0 {
    ruled[What she has heard]
    for rumour in hers.rumours { entry(rumour.night, prose(rumour.text)) }
  }
  for period in hers.periods {
    v(4pt)
    ruled(period.name)
    for each in period.answers {
      entry(each.action, {
        asked(each.words)
        prose(each.answer)
        for effect in each.effects { block(text(10pt, fill: oxblood)[→ #say(effect)]) }
        for (from-staff, words) in each.talk { if from-staff { prose(words) } else { asked(words) } }
      })
    }
    for sphere in period.spheres {
      entry([Influence: #say(sphere.name)], for line in sphere.lines {
        prose(line.text)
        if line.asked != "" { asked(line.asked) }
        if line.answer != "" { prose(line.answer) }
      })
    }
  }
}
