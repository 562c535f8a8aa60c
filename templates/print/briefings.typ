#import "common.typ": *
#show: sheet.with(size: 8pt)
#set par(leading: 0.45em, spacing: 0.7em)

#let part(title) = block(above: 2.8mm, below: 1.6mm, sticky: true, eyebrow(title))
#let note(it) = [*#it.title#if it.who != "" [ (#typed(it.who))].* #it.text #muted(it.rule)]
#let checklist(notes) = grid(columns: (auto, 1fr), column-gutter: 1.5mm, row-gutter: 1.6mm, ..notes.map(it => (tick, note(it))).flatten())
#let halves(..cells) = grid(columns: (1fr, 1fr), column-gutter: 6mm, ..cells)

#let map(plan, height) = image(bytes(plan.svg), format: "svg", width: 100%, height: height, fit: "contain", alt: "Map of the table")
#let tape(plan, size) = if plan.tape == () {
  part[Your table]
  [Lay the terrain yourselves, by the steps below. Each quarter is a sector and each square is 6″. Note here where markers A1 to A3 and B1 to B3 lie.]
} else {
  set text(size)
  // Three paragraphs over stripes, since typst takes ten times as long over a table's cells.
  block(width: 100%, {
    set text(top-edge: 0.95em, bottom-edge: -0.25em)
    set par(leading: 0pt)
    let (tags, pieces, places) = ((), (), ())
    for (row, (tag, what, lines)) in plan.tape.enumerate() {
      if calc.even(row) {
        place(dy: 1.2em * places.len(), rect(width: 100%, height: 1.2em * lines.len(), fill: tint))
      }
      let below = "\n" * (lines.len() - 1)
      tags.push(tag + below)
      pieces.push(what + below)
      places += lines
    }
    // The last column is too wide to wrap, which would put it out of step.
    grid(
      columns: (5mm, auto, 0mm), inset: (x: 0.8mm),
      strong(tags.join("\n")), pieces.join("\n"), block(width: 80mm, places.join("\n")),
    )
  })
  if plan.markers != () {
    block(above: 1.4mm, grid(columns: (1fr,) * 3, row-gutter: 1.2mm, ..plan.markers.map(((tag, where)) => [*#tag* #where])))
  }
  block(above: 1.2mm, text(grey)[SW 12/8: from that corner, 12″ along the long edge and 8″ in, to the centre.])
}

#let roles(it, settled) = block(width: 100%, stroke: 0.6pt, radius: 1mm, inset: 2mm, {
  text(9.5pt, strong(if settled { it.title } else [#tick #typed(it.axis) plays #side("Axis")]))
  if not settled [#h(1fr) #box(muted(it.title))]
  block(above: 2mm, grid(
    columns: (auto, 1fr, auto), column-gutter: 2mm, row-gutter: 1.4mm,
    ..it.seats.map(seat => (
      strong(seat.role), [#typed(seat.name): #muted[#side(seat.side), #typed(seat.battalion)]], [Aggression *#seat.aggression*],
    )).flatten(),
  ))
})
#let steps(it) = if it.steps != () { part[Set-up, off the clock]; checklist(it.steps); [Markers that are not forward lie in their owner’s half. #muted[M4]] }
#let play(it) = {
  part[Order of movement, lowest quality first (X1)]
  it.movement.map(group => [*#group.quality:* #group.companies.]).join([ ])
  parbreak()
  note(it.ammunition)
}

#let values(sheet) = [
  *Marker values.* A1 to A3 are #typed(sheet.names.first())’s and B1 to B3 #typed(sheet.names.last())’s.
  #if sheet.dealt [
    Adjutant has dealt the values. Yours are on your phone, or on a folded strip from the desk.
  ] else [
    Each player secretly makes his worth 1, 2 and 3: use numbered counters face down, or write them
    on a folded note. Show them when the game ends.
    #if data.app_values and not sheet.settled [Then report the slip’s totals, not a score sheet on a phone, which would count other values.]
  ] #muted[M1]
]

#let any-roles(steps) = {
  block(above: 3mm, halves(blank[Axis player, and his Aggression], blank[Allied player, and his Aggression]))
  halves(
    [#part[Unequal Aggression: the higher attacks] The Defender lays the first road and chooses his edge. #checklist(steps.attack)],
    [#part[Equal Aggression: both attack] Roll off. The winner starts and the loser chooses his edge. #checklist(steps.meeting)],
  )
  [
    *Forward markers* lie within 24″ of the enemy’s edge, the rest in their owner’s half. The Defender
    puts exactly as many forward as his Aggression, an Attacker #if data.exactly [too] else [up to that many]. #muted[M2–M4]

    *Movement.* Companies move by troop quality, lowest first. At equal quality roll off, then move one each in turn. #muted[X1]
    *Free ammunition.* Three rounds of special ammunition for US, Soviet and British weapons that have it, and three of smoke for every weapon that can fire it. #muted[X4]
  ]
}

#let players(sheet) = {
  grid(
    columns: (auto, 1fr), column-gutter: 4mm, align: horizon,
    if sheet.table != none { table-number(sheet.table) },
    stack(
      spacing: 2.3mm,
      eyebrow[#typed(data.event) · #data.round · #data.minutes minutes],
      text(15pt)[#strong(typed(sheet.names.first())) v #strong(typed(sheet.names.last()))],
      if not sheet.settled [*First choose sides.* Agree, or roll off (again on a tie) and the winner chooses. Tick your choice. #muted[S1]],
    ),
  )
}

#let briefing(sheet) = {
  let count = sheet.matchups.len()
  if count > 0 {
    grid(columns: (1fr,) * count, column-gutter: 6mm, ..sheet.matchups.map(it => roles(it, sheet.settled)))
  }
  if count == 1 and not sheet.settled { muted[The other choice of sides lacks a registered, approved list. Ask a judge.] }
  if count == 1 and sheet.matchups.first().steps == () {
    map(sheet.plan, 128mm)
    halves(tape(sheet.plan, 7.5pt), {
      play(sheet.matchups.first())
      for paragraph in (values(sheet), ..data.general.map(note)) { par(paragraph) }
    })
    return
  }
  if sheet.plan != none {
    let height = if sheet.plan.tape == () { 72mm } else { 90mm }
    grid(columns: (1.15fr, 1fr), column-gutter: 5mm, map(sheet.plan, height), tape(sheet.plan, 7.5pt))
  }
  if count == 1 { halves(steps(sheet.matchups.first()), play(sheet.matchups.first())) }
  if count == 2 {
    halves(..sheet.matchups.map(it => {
      if it.plan != none { map(it.plan, 82mm); tape(it.plan, 6.8pt) }
      steps(it)
      play(it)
    }))
  }
  if count == 0 { any-roles(sheet.any_roles) }
  block(width: 100%, above: 2.5mm, stroke: (top: hair), inset: (top: 2mm), {
    par(values(sheet))
    data.general.map(note).join([ ])
  })
}

// Fitting doubles the work, so it waits until typst's first pass has shown a page too many.
// The label keeps it on in the later passes, in which that page has gone.
#for sheet in data.sheets {
  pagebreak(weak: true)
  let (heading, body) = (players(sheet), briefing(sheet))
  context if query(<fitted>) != () or counter(page).final().first() > data.sheets.len() {
    [#metadata(none) <fitted>]
    one-page(heading, body)
  } else {
    block(below: 3mm, heading)
    body
  }
}
