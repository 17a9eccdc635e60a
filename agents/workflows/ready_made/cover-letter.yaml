version: 1
name: cover-letter
title: Cover letter
inputs:
  - {name: job_title, kind: line}
  - {name: cv}
  - {name: original, kind: json}
  - {name: supports, kind: json}
  - {name: facts, kind: json, default: []}
flow: {kind: step, name: letter, use: cv_letter}
output: letter
