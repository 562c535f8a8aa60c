#import "common.typ": *
#show: sheet.with(size: 8.5pt)

#let entry = box(width: 11mm, height: 6mm, stroke: 0.5pt)

#let working(seat) = grid(
  columns: (1fr, auto, auto, auto, auto, auto), align: (left + horizon,) + (center + horizon,) * 5,
  column-gutter: 1.5mm, row-gutter: 1mm,
  [], muted[Value], [], muted[Times], [], muted[Points],
  ..seat.markers.map(id => ([Marker *#id*], entry, [×], entry, [=], entry)).flatten(),
  grid.cell(colspan: 4, align: left + horizon)[Enemy companies not Effective, 1 each], [=], entry,
)

#let enemies(seat) = for enemy in seat.enemies {
  set par(leading: 0.45em)
  block(above: 1.8mm, text(7pt)[
    *#enemy.side enemy:*
    #enemy.companies.map(((name, left)) => box[#tick #typed(name) (#left)#h(1mm)]).join([ ])
  ])
}

#let player(seat) = block(width: 100%, stroke: (bottom: 1pt), inset: (bottom: 1.8mm))[
  #text(12pt, strong(typed(seat.name))) #h(1fr)
  #if not data.plain { box(if seat.side == none [#tick #side("Axis") #h(1mm) #tick #side("Allied")] else { side(seat.side) }) }
]

#let total(seat) = grid(
  columns: (1fr, auto, auto), column-gutter: 2.5mm, align: (bottom, horizon, horizon),
  [#tick Conceded #h(1mm) #tick No-show #v(-2mm) #blank[Signature]],
  strong[Total], box(width: 20mm, height: 12mm, stroke: 1.5pt),
)

#let key = text(7pt, grey)[
  *Times* is *0* with no stand of yours within 2″ of the marker, *1* with one, and *2* if there is
  also no enemy stand within 10″. #if data.any_marker [Both players can score the same marker.]
  For your own exit marker it is the number of your Effective companies that left by the enemy’s
  edge. A company is *not Effective* if it is Demoralized or has half its stands or fewer left (the
  number in brackets). If a player concedes, score the table as it stands.
]

#let slip(it) = {
  grid(
    columns: (auto, 1fr), column-gutter: 4mm, align: horizon,
    table-number(it.table),
    stack(spacing: 2.5mm, eyebrow(typed(data.event)), text(17pt)[*#data.round* · Score slip], muted[Both players sign. Give it to a judge.]),
  )
  let parts = if data.plain { (player, total) } else { (player, working, enemies, total) }
  block(above: 3.5mm, grid(
    columns: (1fr, 1fr), column-gutter: 8mm, row-gutter: 2mm,
    ..parts.map(part => it.seats.map(part)).flatten(),
  ))
  if not data.plain { key }
}

// Slips of one height, so that a pile of pages can be cut at once. A long one takes what it needs.
#for it in data.slips {
  layout(page => {
    let body = pad(y: 3mm, slip(it))
    let share = page.height / if data.plain { 4 } else { 2 } - 0.1pt
    let height = calc.max(share, measure(body, width: page.width).height)
    block(width: 100%, height: height, breakable: false, stroke: (bottom: cut), body)
  })
  v(0pt, weak: true)
}
