#import "style.typ": *
#import "cards.typ": cards
#import "lists.typ": precedence, sign-in
#import "news.typ": news
#import "sheet.typ": sheet

#set document(title: data.document, date: none)
#set page(paper: (a4: "a4", letter: "us-letter").at(data.size), margin: 0pt)
#set text(font: faces, size: 10pt, fill: ink, lang: "en", number-type: "lining", hyphenate: false)
#set par(leading: 0.5em, spacing: 0.6em)
#show heading: it => it.body
#show heading: set text(size: 10pt, weight: "regular")

#let layouts = (sheet: sheet, news: news, precedence: precedence, sign-in: sign-in)

#for (index, piece) in data.pieces.filter(it => it.kind != "card").enumerate() {
  if index > 0 and data.both_sides and not piece.at("follows", default: false) {
    pagebreak(to: "odd")
  }
  let (first, last) = ("first", "last").map(end => label(end + str(index)))
  let footer = context {
    let (from, to) = (first, last).map(end => locate(end).page())
    set text(8pt, fill: faded)
    grid(
      columns: (1fr, auto),
      column-gutter: 6mm,
      [#name(piece.title) · #name(data.title)],
      [Printed #data.printed#if to > from [ · page #(here().page() - from + 1) of #(to - from + 1)]],
    )
  }
  page(margin: margin, footer: footer, footer-descent: 3.5mm, {
    [#metadata(none)#first]
    layouts.at(piece.kind)(piece)
    [#metadata(none)#last]
  })
}

#cards(data.pieces.filter(it => it.kind == "card"))
