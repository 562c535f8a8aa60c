#import "common.typ": *
#show: sheet.with(size: 8.5pt)

#let stands((name, count)) = box(inset: (y: 0.3mm))[#text(10pt, range(count).map(_ => tick).join([ ])) #text(7pt, name)#h(1.5mm)]

#let battalion(it) = {
  eyebrow[#side(it.side) · #typed(it.origin)]
  block(above: 1.8mm, below: 2mm)[#text(10pt, strong(typed(it.name))) #h(1fr) #box[Aggression *#it.aggression*]]
  if it.notes != "" { block(below: 2mm, muted(it.notes)) }
  table(
    columns: (1fr, auto), inset: (x: 0mm, y: 1.2mm), stroke: (top: hair, rest: none),
    ..it.companies.map(company => (
      [
        #strong(typed(company.name)) #muted[#company.quality, morale #company.morale]
        #block(above: 1.2mm, company.groups.map(stands).join([ ]))
      ],
      align(right, muted[Breaks at \ #text(black)[*#company.break_point* of #company.stands]]),
    )).flatten(),
  )
}

// Only a roster too long for any page is allowed to break.
#for player in data.players {
  let long = player.battalions.any(it => it.companies.map(c => 2 + c.groups.len() / 3 + c.stands / 15).sum() > 45)
  let owner = block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 2mm), text(13pt, person(player)))
  block(breakable: long, width: 100%, stroke: (bottom: cut), inset: (bottom: 3mm), below: 4mm, headed(owner, {
    grid(columns: (1fr, 1fr), column-gutter: 7mm, ..player.battalions.map(battalion))
    muted[Cross off lost stands. A company is not Effective if it is Demoralized, or has only its break number of stands left, or fewer (V4).]
  }))
}
