#import "common.typ": *
#show: sheet.with(size: 11pt)

#if data.tables != none {
  banner[Pairings by #lower(data.place)]
  if data.last_day != none [Play your game by *#data.last_day*.]
  let seated(it) = [#person(it) #if it.side != none { eyebrow(side(it.side)) }]
  listing(
    (data.place, [Player], [Opponent]),
    data.tables.map(it => (text(1.15em, strong(it.table)), seated(it.a), seated(it.b)))
      + if data.bye != none { ((data.no_game, person(data.bye), []),) },
    columns: (auto, 1fr, 1fr), align: (right + horizon, horizon, horizon),
  )
}

#if data.names != none {
  pagebreak(weak: true)
  banner[Find your #lower(data.place)]
  let part(rows) = listing(
    ([Player], data.place, [Opponent]),
    rows.map(((name, table, opponent)) => (strong(typed(name)), strong(table), muted(typed(opponent)))),
    columns: (1.15fr, auto, 1fr), align: (horizon, center + horizon, horizon),
  )
  if data.names.len() <= 32 { part(data.names) } else {
    set text(9.5pt)
    columns(2, gutter: 5mm, part(data.names))
  }
}

#if data.fixtures.len() > 0 {
  pagebreak(weak: true)
  banner[Fixtures to come]
  set text(9.5pt)
  columns(2, gutter: 8mm, for (number, games, sitter) in data.fixtures {
    block(breakable: false)[
      #strong[Round #number] \
      #for (a, b) in games [#typed(a) v #typed(b) \ ]
      #if sitter != none { muted[#typed(sitter) sits out] }
    ]
  })
}
