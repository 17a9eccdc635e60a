version: 1
name: cover-letter
title: Cover letter
inputs:
  - {name: job_title, kind: line, optional: true}
  - {name: employer, kind: line, optional: true}
  - {name: cv}
  - {name: advert, optional: true}
  - {name: original, kind: json}
  - {name: final, kind: json, optional: true}
  - {name: supports, kind: json}
  - {name: facts, kind: json, default: []}
flow: {kind: step, name: letter, use: cv_letter}
output: letter
