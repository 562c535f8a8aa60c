#import "common.typ": *
#show: sheet
#show heading.where(level: 1): it => block(above: 6mm, below: 2.5mm, sticky: true, text(13pt, it.body))

#let facts(rows) = grid(
  columns: (auto, 1fr), column-gutter: 4mm, row-gutter: 2.4mm,
  ..rows.map(((title, words)) => (text(grey, title), typed(words))).flatten(),
)
#let run((words, bold, stressed)) = {
  let it = if stressed { underline(typed(words)) } else { typed(words) }
  if bold { strong(it) } else { it }
}

#banner([Player pack], right: none)
#grid(
  columns: (1fr, 28mm), column-gutter: 6mm,
  [
    #text(18pt, strong(typed(data.event)))

    #data.game#if data.details != "" [ · #typed(data.details)]
    #v(1mm)
    #facts(data.facts + (("Online", data.url),))
  ],
  image(bytes(data.qr), format: "svg", width: 100%, alt: "QR code of the event’s page"),
)

#v(2mm)
#for it in data.description {
  let words = it.runs.map(run).join()
  if it.heading { heading(words) } else if it.depth == 0 { par(words) } else {
    grid(columns: (calc.min(it.depth, 6) * 6mm, 1fr), column-gutter: 1.5mm, align(right, it.mark), words)
  }
}

#for (day, slots) in data.days {
  block(breakable: slots.len() > 25, above: 6mm, {
    heading(if data.days.len() == 1 [Schedule] else { day })
    grid(
      columns: (auto, 1fr), column-gutter: 4mm, row-gutter: 2mm,
      ..slots.map(((time, title, kind)) => (time, title).map(if kind == "play" { strong } else { text.with(grey) })).flatten(),
    )
  })
}

= Format
#facts(data.format)

#pagebreak()
#banner([The rules in force], right: none)
#set text(8.5pt)
#let body(rule) = {
  for words in rule.text.split("\n\n") { if words != "" { par(typed(words)) } }
  for (title, words) in rule.choices { block(fill: tint, inset: 1.5mm, width: 100%)[*At this event.* #title: #words.] }
  for words in rule.rulings { block(stroke: (left: 1pt + grey), inset: (left: 2mm, y: 0.5mm))[*Ruling.* #typed(words)] }
}
#columns(2, gutter: 6mm, for chapter in data.chapters {
  heading(typed(chapter.title))
  block(sticky: true, muted(typed(chapter.credit)))
  body(chapter)
  for rule in chapter.rules {
    block(sticky: true, above: 3.5mm, below: 1.8mm, strong[#rule.id #h(0.3em) #typed(rule.title)])
    body(rule)
  }
})
