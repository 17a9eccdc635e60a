// Sets the rows of layout.py in a look from templates.py. Text arrives as JSON strings, so it is never markup.
#let data = json(bytes(sys.inputs.data))
#let look = data.template
#let accent = rgb(look.accent)
#let muted = rgb(look.muted)
#let gap(points) = points * look.air * 1pt
#let leading = (0.42 + 0.22 * look.air + if data.language in ("zh", "ja", "ko") { 0.15 } else { 0 }) * look.size * 1pt

#set document(title: data.title, author: data.author)
#set page(width: data.paper.width * 1pt, height: data.paper.height * 1pt, margin: look.margin * 1pt)
// Ligatures, hyphenation and added spaces would all change the words that a recruiter's software reads back.
#set text(
  font: look.pdf_fonts, size: look.size * 1pt, lang: data.language, top-edge: 0.7em,
  ligatures: false, hyphenate: false, cjk-latin-spacing: none, overhang: false,
)
#show regex("[\p{Latin}\d]{1,25}([-/][\p{Latin}\d]{1,25}){1,3}"): box
// A string too long for a line, such as a web address, may break anywhere rather than run off the page.
#show regex("[!-~]{70,}"): it => it.text.clusters().map(box).join()
#set par(leading: leading, spacing: leading + gap(3))
#set list(marker: text(fill: accent, "•"), indent: 3pt, body-indent: 7pt, spacing: leading + gap(2.5))

#let words(row) = for span in row.spans {
  let body = if span.bold { strong(span.text) } else { span.text }
  if span.link == none { body } else { link(span.link, body) }
}

#show heading: it => {
  let title = text(size: look.heading_size * 1pt, weight: "bold", fill: accent, it.body)
  let mark = (
    "rule": (stroke: (bottom: 0.6pt + accent), inset: (bottom: 4pt)),
    "light rule": (stroke: (bottom: 0.8pt + rgb(look.tint)), inset: (bottom: 5pt)),
    "band": (fill: rgb(look.tint), inset: (y: 4pt), outset: (x: 4pt)),
  ).at(look.heading_mark)
  block(width: 100%, above: leading + gap(13), below: leading + gap(2.5), sticky: true, ..mark, title)
}

#let top(body, ..spacing) = block(width: 100%, ..spacing, align(if look.centred { center } else { start }, body))

#let dated(row, body, above) = block(above: above, sticky: row.keep_with_next, width: 100%, {
  if row.dates == "" { body } else {
    grid(columns: (1fr, auto), column-gutter: 14pt, body, text(fill: muted, row.dates))
  }
})

#for (index, row) in data.rows.enumerate() {
  let after-heading = index > 0 and data.rows.at(index - 1).kind == "heading"
  if row.kind == "name" {
    top(below: leading + gap(6), text(size: look.name_size * 1pt, weight: "bold", fill: accent, words(row)))
  } else if row.kind == "contact" {
    top(text(fill: muted, words(row)))
  } else if row.kind == "heading" {
    heading(words(row))
  } else if row.kind == "entry" {
    dated(row, strong(words(row)), leading + gap(if after-heading { 2.5 } else { 8 }))
  } else if row.kind == "subtitle" {
    dated(row, text(fill: muted, words(row)), leading + gap(1))
  } else if row.kind == "bullet" {
    list.item(words(row))
  } else if row.kind == "prose" {
    block(below: leading + gap(9), par(words(row)))
  } else {
    if index > 0 and data.rows.at(index - 1).kind == "contact" { v(leading + gap(10), weak: true) }
    par(words(row))
  }
}
