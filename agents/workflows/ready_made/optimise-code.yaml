version: 1
name: optimise-code
title: Optimise code
description: An optimiser with static analysis and an evaluator take turns to make code faster and clearer.
note: >-
  The code is parsed and linted (Python only), never run, so test the result before you use it. Use a strong model:
  a small one often breaks the code and still marks it highly.
inputs:
  - name: code
    kind: code
    label: Code to optimise
    max_length: 20000
    sample: |
      def repeated(items):
          found = []
          for i in range(len(items)):
              for j in range(len(items)):
                  if i != j and items[i] == items[j] and items[i] not in found:
                      found.append(items[i])
          return found
  - {name: target, kind: score, label: Target score, default: 0.8}
  - {name: max_revisions, kind: integer, label: Most revisions, default: 5, minimum: 0, maximum: 20}
  - name: seconds
    kind: integer
    label: Time limit, in seconds
    help: Give a slow model more time.
    default: 120
    minimum: 1
    maximum: 7200
flow:
  kind: refine
  name: optimise
  document: code
  max_revisions: max_revisions
  until:
    kind: any
    of: [{kind: score, at_least: target}, {kind: time, limit: seconds}]
  judge:
    kind: sequence
    name: evaluate
    steps:
      - {kind: step, use: lint_code}
      - kind: agent
        name: evaluator
        role: reviewer
        instructions: You review code strictly. Mark it down for each finding of the static analysis.
        examples:
          - prompt: |-
              def total(xs):
                  t = 0
                  for i in range(len(xs)):
                      t = t + sum(xs[i:i + 1])
                  return t

              Static analysis:
              Line 3: loop over the items themselves, not over range(len(...))
            reply: '{"feedback": "Replace the loop with sum(xs).", "speed": 4, "clarity": 4, "practice": 3}'
          - prompt: |-
              def longest(words):
                  return max(words, key=len)

              Static analysis:
              Static analysis found nothing.
            reply: '{"feedback": "Nothing to improve.", "speed": 9, "clarity": 9, "practice": 9}'
        prompt: |-
          {code}
          Static analysis:
          {analysis}
        reply:
          kind: rubric
          criteria:
            - {name: speed, weight: 10, description: It does no needless work.}
            - {name: clarity, weight: 10, description: It is easy to read.}
            - {name: practice, weight: 10, description: It follows the language's good practice.}
        output: marking
        temperature: 0
      - {kind: step, use: weigh_findings}
  revise:
    kind: sequence
    name: revise
    steps:
      - kind: agent
        name: optimiser
        instructions: >-
          You make code faster and clearer. Keep its function names and exactly what it returns.
          Reply with the whole new code in one code block, and no explanation.
        prompt: |-
          ```
          {code}
          ```
          The reviewer says: {review.feedback}
          {rejection?}
          Rewrite the code.
        tools: [analyse_code]
        max_tool_calls: 1
        output: proposal
        temperature: 0.3
      - {kind: step, use: accept_code}
output: code
view: code
