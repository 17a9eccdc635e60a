version: 1
name: design-page
title: Design a web page
description: A designer writes one page from your brief. Code checks it, and a critic or you give feedback.
note: Previews run no scripts and load nothing. The critic reads the page's code and does not see it drawn.
inputs:
  - name: brief
    label: What is the page for?
    max_length: 8000
    sample: >-
      A short page for Fernhill Repair Café, which mends toasters, bikes and clothes for free on the first Saturday of
      each month, 10 am to 1 pm, in the village hall. Warm and simple, with a form for a name and an email address.
  - {name: my_feedback, kind: yes_no, label: "I will give the feedback myself, instead of a critic", default: false}
  - {name: target, kind: score, label: Target score, default: 0.8}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 3, minimum: 0, maximum: 20}
flow:
  kind: sequence
  name: design_page
  steps:
    - kind: agent
      name: designer
      instructions: >-
        You are a web designer. Write one complete, compact HTML page with its CSS in a style element. It has lang, a
        title, one h1, headings in order, a label for each field, and text in strong contrast, and it fits a phone.
        Use no scripts, and no pictures, fonts or styles from other files. State no fact that the brief does not give.
        Reply with the HTML only.
      prompt: "The brief: {brief}"
      output: design
    - {kind: step, use: accept_page}
    - kind: refine
      document: page
      max_revisions: max_revisions
      until:
        kind: any
        of: [{kind: score, at_least: target}, {kind: converged}]
      judge:
        kind: sequence
        name: judge
        steps:
          - {kind: step, use: check_page}
          - kind: agent
            name: critic
            role: reviewer
            unless: my_feedback
            instructions: You are a demanding design critic. Judge a page's code against its brief.
            prompt: |-
              The brief: {brief}

              The page:
              {page}
            reply:
              kind: rubric
              criteria:
                - {name: brief, weight: 4, description: "It has all that the brief asks for, and invents no fact."}
                - {name: layout, weight: 3, description: "Its order, spacing and colours guide the eye, also on a phone."}
                - {name: wording, weight: 3, description: Its words are short and clear.}
            output: marking
            temperature: 0
          - kind: person
            name: you
            only_if: my_feedback
            prompt: |-
              How good is this version? The checks found:
              {page_report}
            document: page
            reply: {kind: score, out_of: 100}
            output: marking
          - {kind: step, use: weigh_page}
      revise:
        kind: sequence
        name: revise
        steps:
          - kind: agent
            name: designer
            instructions: >-
              You are a web designer. Revise an HTML page: act on the feedback, mend what the checks found, and keep
              the rest. Use no scripts, and no pictures, fonts or styles from other files. State no fact that the brief
              or the feedback does not give. Reply with the whole HTML page only.
            prompt: |-
              The brief: {brief}

              The page:
              {page}

              The feedback: {review.feedback}

              The checks found:
              {review.gaps}
            output: design
          - {kind: step, use: accept_page}
output: page
view: page
