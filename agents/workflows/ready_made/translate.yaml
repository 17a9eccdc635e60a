version: 1
name: translate
title: Translate with a checker
description: A translator and a checker take turns until the translation is faithful and reads well.
note: Small local models translate poorly and check worse. Use a stronger model for anything that matters.
inputs:
  - name: text
    label: Text to translate
    max_length: 20000
    sample: The library opens at nine on Saturday. Please return your books before the end of the month.
  - {name: language, kind: line, label: "Into which language?", max_length: 60, sample: French}
  - {name: my_score, kind: yes_no, label: "I will score it myself, instead of a checker", default: false}
  - {name: target, kind: score, label: Target score, default: 0.9}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 5, minimum: 0, maximum: 20}
flow:
  kind: sequence
  name: translate
  steps:
    - kind: agent
      name: first_translation
      instructions: You are a translator. Keep every fact, name and number. Reply with the translation only.
      prompt: |-
        Translate this text into {language}:

        {text}
      output: translation
      temperature: 0
    - kind: refine
      document: translation
      max_revisions: max_revisions
      until:
        kind: any
        of: [{kind: score, at_least: target}, {kind: converged}]
      judge:
        kind: sequence
        name: judge
        steps:
          - kind: agent
            name: checker
            role: reviewer
            unless: my_score
            instructions: You check a translation against its original. Name any words that are wrong, missing or added.
            prompt: |-
              Original:
              {text}

              Translation into {language}:
              {translation}
            reply:
              kind: rubric
              criteria:
                - {name: accuracy, weight: 6, description: "It is in the right language, and means the same."}
                - {name: fluency, weight: 4, description: It reads as a native speaker would write it.}
            output: review
            temperature: 0
          - kind: person
            name: you
            only_if: my_score
            prompt: |-
              How good is this translation into {language}? The original:
              {text}
            document: translation
            reply: {kind: score, out_of: 100}
            output: review
      revise:
        kind: agent
        name: translator
        instructions: You are a translator. Keep every fact, name and number. Reply with the translation only.
        prompt: |-
          An earlier translation:
          {translation}

          The checker says: {review.feedback}

          Translate this text into {language} again, better:

          {text}
        output: translation
        temperature: 0
output: translation
