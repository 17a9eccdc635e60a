version: 1
name: interview
title: Interview questions
inputs:
  - {name: job_title, kind: line, optional: true}
  - {name: employer, kind: line, optional: true}
  - {name: cv}
  - {name: advert}
  - {name: original, kind: json}
  - {name: final, kind: json}
  - {name: supports, kind: json}
  - {name: facts, kind: json, default: []}
flow: {kind: step, name: interviewer, use: cv_interview}
output: questions
