// One layout for every rulebook: its sections, lists and health levels all arrive as data.
#import "style.typ": *

#let in-fives(marks, gap, across: 10, lead: 1.6pt) = stack(spacing: lead, ..marks
  .chunks(across)
  .map(row => stack(dir: ltr, spacing: gap * 2.4, ..row
    .chunks(5)
    .map(five => stack(dir: ltr, spacing: gap, ..five)))))

#let to-write-on(width) = box(width: width, height: 3.4mm, stroke: (bottom: hairline))

#let dots(row) = in-fives(range(row.of).map(place => circle(
  radius: 1.08mm,
  fill: if place < row.rating { ink },
  stroke: 0.45pt + if place < row.rating + row.earned { ink } else { faded },
  inset: 0pt,
  if place >= row.rating and place < row.rating + row.earned {
    align(center + horizon, circle(radius: 0.45mm, stroke: 0.45pt + ink))
  },
)), 0.6mm)

#let worth(row, style) = if style == "dots" { if row.of > 1 { dots(row) } } else if style == "bid" {
  in-fives(range(row.rating).map(place => tick-box(size: 2.7mm, if place < row.spent { slash })), 0.7mm)
} else if style == "points" { if row.rating > 0 { str(row.rating) } } else if row.rating > 1 [×#row.rating]

#let trait(row, style) = block(spacing: 4.4pt, breakable: false, {
  grid(
    columns: (1fr, auto),
    column-gutter: 2mm,
    align: (left + horizon, right + horizon),
    if row.name == "" { to-write-on(100%) } else {
      name(row.name) + if row.earned > 0 [ #aside[(#row.earned~unpaid)]]
    },
    if row.school != "" { aside(row.school) } else { worth(row, style) },
  )
  let notes = (
    if row.powers != "" { say(row.powers) },
    if row.spent > 0 and style != "bid" [#row.spent spent when printed],
  ).filter(it => it != none)
  if notes.len() > 0 {
    block(above: 3.4pt, inset: (left: 2mm), {
      set par(leading: 0.36em)
      aside(notes.join[; ])
    })
  }
})

#let traits(its) = {
  block(above: 8pt, below: 4.4pt, sticky: true, width: 100%, inset: (bottom: 2.6pt), stroke: (bottom: hairline), {
    caption(size: 10pt, say(its.title))
    if its.total != none and its.style != "dots" { h(1fr) + text(fill: oxblood, str(its.total)) }
  })
  for row in its.rows { trait(row, its.style) }
}

#let panel-title(title, note) = block(below: 5pt, {
  caption(size: 11pt, fill: oxblood, title)
  h(2mm)
  aside(note)
})

#let pool(points) = in-fives(
  range(calc.max(points.of, points.now)).map(place => tick-box(
    size: 4.3mm,
    if place < points.now { circle(radius: 0.5mm, fill: pale) },
  )),
  0.8mm, across: 20, lead: 1mm,
)

#let wounds = (bashing: slash, lethal: cross, aggravated: cross + stroke-through((50%, 8%), (50%, 92%)))

// It floats to the foot of the first page, however long the sheet runs.
#let tonight(her) = block(width: 100%, stroke: 0.6pt + oxblood, radius: 1mm, inset: 3.2mm, grid(
  columns: (1fr, 67mm),
  align: top,
  column-gutter: 3mm,
  {
    for points in her.pools {
      panel-title(points.title, points.note)
      pool(points)
      v(7.5pt)
    }
    if her.accounts.len() > 0 {
      grid(columns: her.accounts.len(), column-gutter: 6mm, row-gutter: 4.5pt,
        ..her.accounts.map(it => caption(it.first())),
        ..her.accounts.map(((_, held)) => if held == "" { to-write-on(16mm) } else { text(12pt, held) }),
      )
    }
  },
  {
    panel-title[Health][#for (kind, mark) in wounds [#box(tick-box(size: 2.2mm, mark), baseline: 0.2mm)#h(0.9mm)#kind#h(1.6mm)]]
    grid(
      columns: (auto, auto, 1fr),
      column-gutter: 2mm,
      row-gutter: 0.7mm,
      align: (horizon, horizon, right + horizon),
      ..her.health.map(level => (
        tick-box(size: 3.6mm, wounds.at(level.wound, default: none)),
        box(text(9.5pt, say(level.name))),
        aside(say(level.effect)),
      )).flatten(),
    )
  },
))

// Whatever room is left over.
#let notes = block(height: 1fr, width: 100%, above: 10pt, below: 0pt, layout(room => {
  if room.height > 19mm {
    ruled[Notes]
    for _ in range(calc.floor((room.height - 5mm) / 7mm)) {
      block(spacing: 0pt, width: 100%, height: 7mm, stroke: (bottom: hairline))
    }
  }
}))

#let stated(label, fact) = grid(
  columns: (24mm, 1fr),
  text(top-edge: 6.5pt, caption(size: 8.5pt, label)), fact,
)

#let lists(her) = {
  grid(
    columns: (1fr,) * 3,
    column-gutter: 7mm,
    row-gutter: 5pt,
    ..her.particulars.map(((label, fact)) => stated(label, if fact == "" { to-write-on(100%) } else { name(fact) })),
  )
  for section in her.sections {
    ruled(section.title)
    grid(
      columns: (1fr,) * section.columns.len(),
      column-gutter: 7mm,
      ..section.columns.map(column => column.map(traits).join()),
    )
  }
  if her.belongings.len() > 0 {
    ruled[When printed]
    for (label, things) in her.belongings { block(spacing: 5pt, stated(label, say(things))) }
  }
}

#let sheet(her) = context {
  let head = masthead(
    (name(data.title), her.creature, ..if her.state != "" { (her.state,) }).join[ · ],
    her.title,
    if her.concept != "" { name(her.concept) },
    beside: if her.code != "" {
      align(right, stack(spacing: 4pt, qr(her, 19mm), text(7.5pt, her.code)))
    },
  )
  let (body, foot) = (lists(her), tonight(her))
  let width = page.width - 2 * margin.x
  let height(it, zoom: 1) = measure(block(width: width / zoom, it)).height * zoom
  let room = page.height - margin.top - margin.bottom - height(head) - height(foot) - 9mm
  // A sheet that nearly fits on one page is drawn a little smaller. A fuller one runs on.
  let zoom = (1, 0.96, 0.92, 0.88, 0.84).find(zoom => height(body, zoom: zoom) <= room)
  head
  place(bottom, float: true, clearance: 4mm, foot)
  if zoom in (none, 1) { body } else {
    let drawn = box(width: width / zoom, body)
    block(height: height(body, zoom: zoom), width: 100%, place(
      top + left, scale(zoom * 100%, origin: top + left, box(height: room / zoom, drawn)),
    ))
  }
  notes
}
