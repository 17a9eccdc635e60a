version: 1
name: write
title: Write with an editor
description: A writer drafts a short piece, then an editor and the writer take turns until it scores 90 of 100.
note: A small local model is an easy editor, and often passes its first draft.
inputs:
  - name: topic
    label: What should the piece be about?
    max_length: 4000
    sample: Why a small town should keep its public library open on Sundays
  - {name: target, kind: score, label: Target score, default: 0.9}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 5, minimum: 0, maximum: 20}
flow:
  kind: sequence
  name: write
  steps:
    - kind: agent
      name: first_draft
      instructions: You write short, clear pieces for general readers. Reply with the piece only.
      prompt: |-
        Write about 120 words on this topic, in the topic's language: {topic}
      output: draft
    - kind: refine
      document: draft
      max_revisions: max_revisions
      until:
        kind: any
        of: [{kind: score, at_least: target}, {kind: converged}]
      judge:
        kind: agent
        name: editor
        role: reviewer
        instructions: You are a demanding editor. Name the one change that would most improve the piece.
        examples:
          - prompt: "Topic: Cycling\n\nPiece:\nCycling is vital for many reasons. It fosters a sense of wellbeing."
            reply: '{"feedback": "Replace ''fosters a sense of wellbeing'' with one concrete example.", "score": 60}'
          - prompt: "Topic: Bread\n\nPiece:\nTap the loaf. If it sounds hollow, it is done; if not, give it five minutes."
            reply: '{"feedback": "Clear and concrete. Nothing needs to change.", "score": 93}'
        prompt: |-
          Topic: {topic}

          Piece:
          {draft}
        reply: {kind: score, out_of: 100}
        output: review
        temperature: 0
      revise:
        kind: agent
        name: writer
        instructions: You write short, clear pieces for general readers. Reply with the piece only.
        prompt: |-
          Topic: {topic}

          Piece:
          {draft}

          The editor says: {review.feedback}

          Rewrite the piece as the editor asks, at about the same length.
        output: draft
output: draft
