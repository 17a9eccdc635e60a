version: 1
name: cv
title: Tailor a CV
description: >-
  A reviewer and a tailor take turns on your CV. Every change is checked, so the score rises only on what is true.
view: cv
inputs:
  - {name: cv, label: Your CV, max_length: 50000, sample_files: [cv-nurse.txt]}
  - {name: job, label: The job advert, max_length: 40000, sample_files: [job-nurse.txt]}
  - {name: target, kind: score, label: Target score, default: 0.8}
  - {name: senior_target, kind: score, label: Target score for a senior post, optional: true}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 3, minimum: 0, maximum: 30}
  - {name: headings, kind: json, default: []}
  - {name: document, kind: json, optional: true}
  - {name: facts, kind: json, default: []}
  - {name: corrections, kind: json, default: []}
  - {name: given_requirements, kind: json, default: []}
  - {name: kept_changes, kind: json, default: []}
  - {name: kept_notes, kind: json, optional: true}
flow:
  kind: sequence
  name: cv
  steps:
    - {kind: step, name: read, use: cv_read}
    - kind: parallel
      name: prepare
      steps:
        - kind: sequence
          name: fit
          steps:
            - {kind: step, name: requirements, use: cv_requirements, instructions: <advert_reader>}
            - {kind: step, name: support, use: cv_judge, instructions: <judge>}
        - {kind: step, name: first_look, use: cv_first_look, instructions: <reviewer>}
    - {kind: step, name: start, use: cv_first_draft}
    - kind: refine
      document: draft
      max_revisions: max_revisions
      until:
        kind: any
        of: [{kind: score, at_least: goal}, {kind: ceiling}, {kind: plateau, delta: 0.002}]
      judge: {kind: step, name: reviewer, use: cv_review, instructions: <reviewer>}
      revise:
        kind: sequence
        name: revise
        steps:
          - {kind: step, name: tailor, use: cv_tailor, instructions: <tailor>}
          - {kind: step, name: guard, use: cv_guard, instructions: <fact_checker>}
output: {cv: draft.text, review: review, reviews: reviews}
