#import "common.typ": *
#show: sheet

#let card(it) = grid(
  columns: (1fr, 30mm), rows: (1fr, auto), column-gutter: 4mm,
  stack(
    spacing: 2.5mm,
    grid(
      columns: (auto, 1fr), column-gutter: if sys.inputs.logo == "" { 0mm } else { 2mm }, align: horizon,
      logo(6mm), text(6.5pt, grey, strong(typed(data.event))),
    ),
    text(if it.name.clusters().len() > 30 { 8.5pt } else { 14pt }, strong(typed(it.name))),
    if it.club != none { text(7.5pt, typed(it.club)) },
  ),
  image(bytes(it.qr), format: "svg", width: 100%, alt: "QR code of the private link"),
  grid.cell(colspan: 2, text(7pt)[
    Scan for your table, opponent and results. Keep it to yourself: whoever has it can act for you.
    \ #text(7pt, strong(it.url))
  ]),
)

#for cards in data.cards.chunks(10) {
  pagebreak(weak: true)
  grid(columns: (50%, 50%), rows: 20%, stroke: cut, inset: 4mm, ..cards.map(card))
}
