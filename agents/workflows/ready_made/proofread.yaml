version: 1
name: proofread
title: Proofread
description: A critic lists faults of spelling, grammar and logic. A refiner mends them, and stops when none are left.
inputs:
  - name: text
    label: Text to proofread
    max_length: 20000
    sample: I was hungry, so I went to the supermarket to buy some foot. Their was a long queue at the till.
  - {name: max_rounds, kind: integer, label: Most rounds, default: 5, minimum: 1, maximum: 20}
flow:
  kind: loop
  name: proofread
  document: text
  max_rounds: max_rounds
  until: {kind: approved}
  test_each_step: false
  steps:
    - kind: agent
      name: critic
      role: reviewer
      # A small model finds far more faults by correcting a copy than by listing them, so code makes the list.
      instructions: >-
        You are a proofreader. Correct mistakes of spelling, grammar and logic, such as a mistyped word that makes no
        sense where it stands. Leave style alone. Reply with the whole text only.
      examples:
        - prompt: "Correct this text:\nShe have two cat, and she feeds them every mourning."
          reply: She has two cats, and she feeds them every morning.
        - prompt: "Correct this text:\nThe train was late, so we waited in the café."
          reply: The train was late, so we waited in the café.
        - prompt: "Correct this text:\nIt is raining. I will put on my goat before I leave."
          reply: It is raining. I will put on my coat before I leave.
      prompt: "Correct this text:\n{text}"
      output: critique
      temperature: 0
    - {kind: step, use: list_faults}
    # In a loop of its own, so that exit_loop cannot end the proofreading while faults are listed.
    - kind: loop
      name: mend
      max_rounds: 1
      steps:
        - kind: agent
          name: refiner
          instructions: >-
            You mend the listed faults in a text and change nothing else. Reply with the whole corrected text only.
            If the list says "No faults.", call exit_loop.
          prompt: |-
            Text: {text}

            Faults:
            {faults}
          tools: [exit_loop]
          output: revision
          temperature: 0
    - {kind: step, use: accept_text}
output: text
view: diff
