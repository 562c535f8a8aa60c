#import "common.typ": *
#show: sheet.with(size: 14pt)
#set page(flipped: true, footer: none, margin: 14mm)

#let sized(words, large) = text(if words.clusters().len() > 28 { large * 0.55 } else { large }, strong(typed(words)))
#for (title, name, club) in data.prizes {
  pagebreak(weak: true)
  block(width: 100%, height: 100%, stroke: 3pt, inset: 3mm, block(
    width: 100%, height: 100%, stroke: 0.7pt, inset: 14mm, align(center + horizon, stack(
      spacing: if sys.inputs.logo == "" { 9mm } else { 6mm },
      logo(22mm),
      text(17pt, grey, tracking: 0.1em, strong(upper(typed(data.event)))),
      sized(title, 52pt),
      line(length: 50mm, stroke: 2pt),
      text(grey)[is awarded to],
      sized(name, 38pt),
      if club != none { text(16pt, grey, typed(club)) },
      v(4mm),
      grid(
        columns: (70mm, 70mm), column-gutter: 20mm, align: bottom,
        blank[#align(left)[Judge]], if data.day != none { data.day } else { blank[#align(left)[Date]] },
      ),
    )),
  ))
}
