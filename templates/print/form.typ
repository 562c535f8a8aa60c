#import "common.typ": *
#show: sheet.with(size: 9pt)

#let pair(..labels) = grid(columns: (1fr,) * labels.pos().len(), column-gutter: 5mm, ..labels.pos().map(blank))
#let lines(count, columns, ..heads) = table(
  columns: columns, rows: (auto, 6.3mm), stroke: hair, inset: 1.3mm,
  ..heads.pos().map(muted), ..([],) * (count * columns.len()),
)
#let entrant = {
  banner([Entry form], right: none)
  blank[Name, in capitals]
  pair([Club], [Email or phone (only judges see it)])
  let tick(label) = [#box(width: 3.2mm, height: 3.2mm, stroke: hair, baseline: 0.5mm) #label #h(3mm)]
  if data.league { par(tick[Show it to my opponents too]) }
  if data.sides { par[*Side* #h(3mm) #tick(side("Axis")) #tick(side("Allied")) #tick[Either] Give a battalion only for what you may play.] }
}

#let battalion(side) = {
  block(above: 7mm, below: 0mm, text(13pt, strong[#side battalion]))
  pair[Nation]
  pair[Division]
  pair[Base battalion]
  lines(6, (1.4fr, 1fr), [Upgrade], [Company that it joins])
  pair([Cross-attached company], [Company given up])
  block(above: 5mm)[*Not in the event’s lists?* Give its companies, HQ first, for a judge to approve (B10).]
  lines(8, (1fr, auto, 17mm, auto), [Company], [Stands], [Quality], [Morale])
  pair([Aggression, 0 to 3], [Judge’s initials])
}

#if data.lists {
  entrant
  grid(columns: (1fr, 1fr), column-gutter: 7mm, inset: (top: 4mm), battalion(side("Axis")), battalion(side("Allied")))
  muted[
    An upgrade costs 1 from your own division and 2 from another of your nation, up to the
    battalion’s allowance (B2, B3). One company, never the HQ, can be exchanged for a
    cross-attachment of your division (B5, B6).
  ]
} else {
  grid(columns: 1fr, rows: 25%, stroke: (bottom: cut), inset: (top: 5mm), ..(entrant,) * 4)
}
