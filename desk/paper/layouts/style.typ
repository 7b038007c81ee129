// What every page shares. Text from `data` is only ever shown, and is never run as markup.

#let data = json(bytes(sys.inputs.data))

// Nothing is filled in, and both colours still read on a printer that has only black.
#let ink = rgb("#1a1413")
#let oxblood = rgb("#7d1822")
#let faded = rgb("#5c524b")
#let pale = rgb("#a59c94")
#let hairline = 0.35pt + pale
#let margin = (x: 14mm, top: 12mm, bottom: 16mm)

// Past this list, typst tries every other font that it has found.
#let faces = (
  "EB Garamond", "Noto Serif", "Noto Naskh Arabic", "Noto Serif Hebrew",
  "Noto Serif CJK JP", "Noto Sans CJK JP", "DejaVu Sans",
)

#let right-to-left = regex("^\\P{L}*[\\p{Hebrew}\\p{Arabic}\\p{Syriac}\\p{Thaana}\\p{Nko}]")
#let endless = regex("[[\\p{Latin}\\p{Greek}\\p{Cyrillic}!-~]\\p{M}]{22,}")

// Someone's words. A word too long for its column breaks, and does not run over the next.
#let say(words) = {
  let from = 0
  for found in words.matches(endless) {
    words.slice(from, found.start)
    found.text.clusters().chunks(3).map(run => box(run.join())).join()
    from = found.end
  }
  words.slice(from)
}

// A name keeps its own direction, and does not reorder what stands beside it.
#let name(words) = if words.contains(right-to-left) {
  box(text(dir: rtl, say(words)))
} else { say(words) }

#let prose(words) = for passage in words.split(regex("\n\\s*\n")) {
  let dir = if passage.contains(right-to-left) { rtl } else { ltr }
  block(width: 100%, spacing: 0.9em, text(dir: dir, align(start, par(say(passage)))))
}

#let caption(words, size: 8pt, fill: faded) = text(
  size, fill: fill, tracking: 0.06em, smallcaps(all: true, words),
)
#let aside(words) = text(8.5pt, fill: faded, style: "italic", words)

#let double-rule = stack(
  spacing: 1.3pt,
  line(length: 100%, stroke: 0.7pt + oxblood),
  line(length: 100%, stroke: 0.25pt + oxblood),
)
#let lozenge = rotate(45deg, square(size: 2.6pt, fill: oxblood))

#let ruled(title) = block(above: 12pt, below: 6pt, sticky: true, grid(
  columns: (1fr, auto, auto, auto, 1fr),
  align: horizon,
  column-gutter: (0pt, 6pt, 6pt, 0pt),
  line(length: 100%, stroke: 0.4pt + oxblood),
  lozenge,
  text(11.5pt, fill: oxblood, tracking: 0.12em, smallcaps(title)),
  lozenge,
  line(length: 100%, stroke: 0.4pt + oxblood),
))

#let tick-box(size: 3.8mm, inside) = box(
  width: size, height: size, stroke: 0.55pt + ink, radius: 0.35mm, align(center + horizon, inside),
)
#let stroke-through(from, to) = place(top + left, line(start: from, end: to, stroke: 0.8pt + pale))
#let slash = stroke-through((15%, 85%), (85%, 15%))
#let cross = slash + stroke-through((15%, 15%), (85%, 85%))

#let qr(piece, size) = image(
  bytes(piece.qr), format: "svg", width: size, alt: "A QR code, by which staff check this paper",
)

#let masthead(eyebrow, title, below, beside: none) = {
  let length = title.clusters().len()
  let size = if length > 48 { 17pt } else if length > 28 { 22pt } else { 29pt }
  grid(
    columns: (1fr, auto),
    column-gutter: 6mm,
    align: (left + horizon, right + top),
    stack(
      spacing: 8pt,
      caption(size: 10pt, fill: oxblood, eyebrow),
      heading(text(size, { set par(leading: 0.4em); name(title) })),
      ..if below != none { (text(12pt, style: "italic", fill: faded, below),) },
    ),
    beside,
  )
  block(above: 7pt, below: 8pt, double-rule)
}
