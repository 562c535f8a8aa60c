// What every printed document shares. `data` is JSON, so users' text is never markup.
#let data = json(bytes(sys.inputs.data))
#let grey = luma(85)
#let tint = luma(236)
#let hair = 0.4pt + luma(140)
#let cut = (paint: luma(110), thickness: 0.5pt, dash: "dashed")

#let sheet(size: 10pt, body) = {
  set document(title: (data.event, data.round, data.title).filter(it => it != none).join(" · "))
  set text(
    font: ("Noto Sans", "Noto Sans Georgian", "Noto Sans Armenian"),
    size: size, lang: "en", region: "gb",
  )
  set smartquote(enabled: false)
  set par(leading: 0.5em, spacing: 0.8em)
  set page(
    paper: data.paper,
    margin: (x: 12mm, top: 11mm, bottom: 15mm),
    footer-descent: 2.5mm,
    footer: context {
      set text(7pt, grey)
      set align(left)
      if sys.inputs.warning != "" { block(below: 0.5em, text(black, strong(sys.inputs.warning))) }
      grid(
        columns: (1fr, auto), column-gutter: 1em,
        document.title,
        [
          Printed #data.printed · #if data.parts > 1 [Part #data.part of #data.parts ·]
          #counter(page).display("1 / 1", both: true)
        ],
      )
    },
  )
  body
}

// A name. It breaks at spaces and hyphens, and inside a word only if that is wider than the line.
#let long-word = regex("[^\s\p{Dash}/]{24,}[\p{Dash}/]?")
#let typed(words) = if not words.contains(long-word) { words } else {
  show long-word: word => box(word.text.clusters().map(box).join())
  words
}

// A body under its heading, which is repeated on any page that the body runs on to.
#let headed(heading, body, gap: 3mm) = grid(columns: 1fr, row-gutter: gap, grid.header(heading), body)

// The same on one page, made smaller if need be, unless that would be too small to read.
#let one-page(heading, body) = layout(page => {
  let whole = headed(heading, body)
  let ratio = page.height / measure(whole, width: page.width).height
  if ratio >= 1 or ratio < 0.8 { return whole }
  scale(ratio * 99.9%, origin: top + left, reflow: true, block(width: page.width / ratio, whole))
})
#let muted(body) = text(0.85em, grey, body)
#let eyebrow(body) = text(7.5pt, grey, weight: "bold", tracking: 0.06em, upper(body))
// A side's name, in the colour that it has on pages and maps.
#let side(name) = text(rgb(data.colours.at(name, default: "#000")), weight: "bold", name)
#let tick = box(width: 0.95em, height: 0.95em, stroke: 0.6pt, baseline: 0.13em)
#let blank(label) = box(width: 100%, height: 9mm, stroke: (bottom: 0.5pt), inset: (bottom: 1mm), align(bottom, text(7pt, grey, label)))
#let person(it) = [#strong(typed(it.name))#if it.club != none [ #h(0.3em) #muted(typed(it.club))]]

// The club's, or nothing. It arrives inside an SVG, since an input can only be text.
#let logo(height) = if sys.inputs.logo != "" { image(bytes(sys.inputs.logo), format: "svg", height: height, alt: "Logo") }

#let banner(title, right: data.round) = block(width: 100%, stroke: (bottom: 1.5pt), inset: (bottom: 2.5mm), below: 3.5mm, grid(
  columns: (auto, 1fr, auto), align: bottom, column-gutter: (if sys.inputs.logo == "" { 0mm } else { 4mm }, 5mm),
  logo(10mm),
  stack(spacing: 2.5mm, eyebrow(typed(data.event)), text(21pt, strong(title))),
  text(21pt, right),
))

#let table-number(number) = box(stroke: 1.5pt, radius: 1.5mm, inset: (x: 3.5mm, y: 2mm), align(center, stack(
  spacing: 1.6mm, eyebrow(data.place), text(28pt, strong(str(number))),
)))

// A list with its heading repeated on every page.
#let listing(heads, rows, ..options) = table(
  stroke: none, inset: (x: 2mm, y: 0.48em),
  fill: (_, y) => if y > 0 and calc.even(y) { tint },
  ..options,
  table.header(..heads.map(eyebrow), table.hline(stroke: 0.6pt)),
  ..rows.flatten().map(table.cell.with(breakable: false)),
)
