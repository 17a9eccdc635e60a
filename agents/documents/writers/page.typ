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
#set par(leading: leading, spacing: leading + gap(3))
#set list(marker: text(fill: accent, "•"), indent: 3pt, body-indent: 7pt, spacing: leading + gap(2.5))

// Such software also drops a hyphen that ends a line, and glues the words around it, so those stay on one line.
// A string too long for a line, such as a web address, may break anywhere rather than run off the page.
// A show rule would do this too, but fails at a few hundred matches in one paragraph.
#let special = regex("([!-~]{70,})|[!-~\p{Latin}’]{0,30}(?:- ?|/)[!-~\p{Latin}’]{1,30}")
#let with-breaks(string) = {
  let at = 0
  for found in string.matches(special) {
    text(string.slice(at, found.start))
    if found.captures.first() == none { box(found.text) } else { found.text.clusters().map(box).join() }
    at = found.end
  }
  text(string.slice(at))
}

#let words(row) = for span in row.spans {
  let body = if span.bold { strong(with-breaks(span.text)) } else { with-breaks(span.text) }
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

#let show-row(row, above) = {
  let body = words(row)
  if row.kind in ("name", "title") {
    let size = look.name_size * if row.kind == "name" { 1pt } else { 0.72pt }
    top(below: leading + gap(6), text(size: size, weight: "bold", fill: accent, body))
  } else if row.kind == "headline" {
    top(below: leading + gap(4), text(size: look.heading_size * 1.05pt, fill: accent, body))
  } else if row.kind == "contact" {
    top(text(fill: muted, body))
  } else if row.kind == "heading" {
    heading(body)
  } else if row.kind == "entry" {
    let space = leading + gap(if above == "heading" { 2.5 } else { 8 })
    block(width: 100%, above: space, sticky: row.keep_with_next, body)
  } else if row.kind in ("subtitle", "note") {
    let space = leading + gap(if row.kind == "note" { 10 } else { 0.5 })
    block(width: 100%, above: space, sticky: row.keep_with_next, text(fill: muted, body))
  } else if row.kind == "bullet" {
    list.item(body)
  } else if row.kind == "prose" {
    block(width: 100%, below: leading + gap(9), par(body))
  } else {
    if above in ("contact", "headline", "title") { v(leading + gap(10), weak: true) }
    if row.keep_with_next { block(width: 100%, sticky: true, body) } else { par(body) }
  }
}

#set text(dir: ltr)
#for (index, row) in data.rows.enumerate() {
  let above = if index > 0 { data.rows.at(index - 1).kind }
  if row.right_to_left {
    set text(dir: rtl)
    block(width: 100%, sticky: row.keep_with_next, show-row(row, above))
  } else { show-row(row, above) }
}
