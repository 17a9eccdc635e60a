version: 1
name: cv-classic
title: The textbook CV loop
description: >-
  For comparison: a model gives one score, then rewrites the whole CV. It can invent things; you are told what it invented.
view: cv
inputs:
  - {name: cv, label: Your CV, max_length: 50000, sample_files: [cv-nurse.txt]}
  - {name: job, label: The job advert, max_length: 40000, sample_files: [job-nurse.txt]}
  - {name: target, kind: score, label: Target score, default: 0.8}
  - {name: senior_target, kind: score, label: Target score for a senior post, optional: true}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 3, minimum: 0, maximum: 30}
  - {name: headings, kind: json, default: []}
  - {name: document, kind: json, optional: true}
flow:
  kind: sequence
  name: cv
  steps:
    - {kind: step, name: read, use: cv_read}
    - {kind: step, name: start, use: cv_plain_draft}
    - kind: refine
      document: draft
      max_revisions: max_revisions
      until: {kind: score, at_least: goal}
      judge:
        kind: agent
        name: hiring_manager
        role: reviewer
        instructions: You are a hiring manager. Say how well this CV fits the job, and what would improve it.
        prompt: |-
          Job advert:
          {advert}

          CV:
          {draft}
        reply: {kind: score, out_of: 100}
        output: review
      revise:
        kind: sequence
        name: revise
        steps:
          - kind: agent
            name: tailor
            instructions: You tailor CVs to job adverts. Invent nothing. Reply with the whole CV and nothing else.
            prompt: |-
              Job advert:
              {advert}

              CV:
              {draft}

              The hiring manager says: {review.feedback}

              Rewrite the CV for this job.
            output: draft
            max_tokens: 3000
          - {kind: step, name: guard, use: cv_report_claims}
output: {cv: draft, review: review, reviews: reviews}
