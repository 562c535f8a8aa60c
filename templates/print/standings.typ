#import "common.typ": *
#show: sheet.with(size: 9.5pt)

#banner(data.title)
#if data.unfinished > 0 [Games still to finish: *#data.unfinished*.]
#if data.sides != none and data.part == 1 { par[#side("Axis") *#data.sides.axis*, #side("Allied") *#data.sides.allied*.] }
#let ranked(wins, points) = if data.by_wins { (strong(wins), points) } else { (strong(points),) }
#listing(
  ([Place], [Player], ..data.rounds.map(number => [R#number]), ..ranked([Wins], [Points]), [W–D–L], [Opp.], [+/–]),
  data.rows.map(row => (
    strong(str(row.rank)),
    [#person(row) #if row.note != "" [#h(0.3em) #eyebrow(row.note)]],
    ..row.rounds, ..ranked(row.wins, row.points), row.record, row.opponents, row.margin,
  )),
  columns: (auto, 1fr) + (auto,) * (data.rounds.len() + 4 + int(data.by_wins)),
  align: (x, _) => horizon + if x > 0 and x < data.rounds.len() + 2 { left } else { right },
)

#muted[
  #data.ranking
  #if data.final [The final decides the first two places and adds no points.]
]
#if data.part == data.parts { for line in data.adjustments { par(muted[\* #line]) } }
#if data.part == data.parts and data.clubs.len() > 0 {
  listing(
    ([Place], [Club], [Points of its best three]),
    data.clubs.map(((rank, name, points)) => (strong(rank), typed(name), strong(points))),
    columns: (auto, 1fr, auto), align: (right, left, right),
  )
}
