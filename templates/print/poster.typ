#import "common.typ": *
#show: sheet.with(size: 14pt)
#set align(center)

#let call = (register: [Scan to register], door: [Scan to get your page], follow: [Scan for pairings and standings])
#grid(
  columns: 1fr, rows: (auto, 1fr, auto), row-gutter: 8mm, inset: (top: 4mm),
  {
    logo(24mm)
    block(above: 6mm, text(16pt, grey, tracking: 0.12em, strong(upper(data.game))))
    block(above: 7mm, below: 7mm, text(if data.event.clusters().len() > 30 { 24pt } else { 44pt }, strong(typed(data.event))))
    for line in data.facts { block(below: 3.5mm, text(if line.len() > 70 { 12pt } else { 17pt }, typed(line))) }
    block(above: 7mm, line(length: 40mm, stroke: 2pt))
    block(above: 8mm, text(26pt, call.at(data.leads_to)))
  },
  // It takes what room the words leave.
  layout(room => align(horizon, image(
    bytes(data.qr), format: "svg", width: calc.min(room.height, 100mm), alt: "QR code of the address below",
  ))),
  [
    #strong(data.url)

    #if data.leads_to == "door" [Pick your name, and type the door code that your page showed you at home. The desk can tell you yours.]

    #if data.in_hall [Join the hall’s Wi-Fi first. No phone? Ask at the desk: it all works on paper too.]

    #text(10pt, grey, typed(data.details))
    #v(4mm)
  ],
)
