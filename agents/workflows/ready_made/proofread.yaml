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
  # The refiner ends the loop. This is for a model that will not use its tool.
  until: {kind: approved}
  test_each_step: false
  steps:
    - kind: agent
      name: critic
      role: reviewer
      instructions: >-
        You are a proofreader. Find mistakes of spelling, grammar and logic, such as a word that makes no sense where
        it stands. Write each on its own line as: wrong words -> right words. Leave style alone.
        If the text is correct, reply: No faults.
      examples:
        - prompt: "Text: She have two cat, and she feeds them every mourning."
          reply: |-
            She have -> She has
            two cat -> two cats
            every mourning -> every morning
        - prompt: "Text: The train was late, so we waited in the café."
          reply: No faults.
        - prompt: "Text: It was raining, so he put on his goat before he left."
          reply: his goat -> his coat
        - prompt: "Text: I was tired, so I made some tea. There were no biscuits left."
          reply: No faults.
      prompt: "Text: {text}"
      output: critique
      temperature: 0
    - {kind: step, use: confirm_faults}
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
