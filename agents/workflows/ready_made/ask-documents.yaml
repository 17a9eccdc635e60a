version: 1
name: ask-documents
title: Ask your documents
description: Finds the passages of your files that fit a question, answers from them, and shows which it used.
inputs:
  - name: question
    kind: line
    label: Your question
    max_length: 1000
    sample: How long can I keep a drill that I have borrowed?
  - name: documents
    kind: documents
    label: Documents
    help: PDF, Word, OpenDocument or text files.
    sample_files: [tool-library-handbook.md, tool-library-workshop.md]
  - name: feed
    kind: feed
    label: News feed
    help: A saved RSS or Atom file, or a table with title, date and summary, for questions about what is new.
    optional: true
flow:
  kind: loop
  name: questions
  max_rounds: 20
  steps:
    - {kind: step, use: next_question}
    - kind: graph
      name: ask_documents
      max_steps: 6
      steps:
        - kind: agent
          name: rewrite
          title: Rewrite the question
          instructions: Turn the last question into a few search words, in its own language. Reply with the words only.
          examples:
            - {prompt: "Hi, could you tell me if I'm allowed to bring my dog?", reply: dog pets allowed rules}
            - {prompt: "When did the bridge first open?", reply: bridge opened opening date year}
          prompt: "{earlier}{question}"
          output: query
          temperature: 0
        - {kind: step, use: retrieve}
        - {kind: step, name: prepare, use: number_passages}
        - kind: agent
          name: answer
          instructions: >-
            Answer the question in one to three sentences, from the numbered passages only. Cite each passage that you
            use, like [2]. If the passages do not hold the answer, reply: NOT FOUND
          examples:
            - prompt: |-
                [1] The pool is heated.

                [2] The gym closes at 10 pm.

                Question: When does the gym shut?
              reply: The gym closes at 10 pm [2].
            - prompt: |-
                [1] Parking is free for guests.

                Question: How much is breakfast?
              reply: NOT FOUND
          prompt: |-
            {sources}

            {earlier}Question: {question}
          output: reply
          temperature: 0
        - kind: agent
          name: answer_with_news
          title: Answer, with the news feed
          instructions: >-
            Answer the question in one to three sentences, from the numbered passages and the news feed only. Use
            latest_news for anything new or recent, or that the passages do not cover. Cite each passage that you use,
            like [2]. If neither holds the answer, reply: NOT FOUND
          prompt: |-
            {sources}

            {earlier}Question: {question}
          tools: [latest_news]
          max_tool_calls: 1
          output: reply
          temperature: 0
        - {kind: step, name: cite, use: check_citations}
      edges:
        - {source: rewrite, target: retrieve}
        - {source: retrieve, target: prepare}
        - {source: prepare, target: answer_with_news, when: {kind: flag, key: feed}}
        - {source: prepare, target: answer, when: {kind: flag, key: passages}}
        - {source: prepare, target: cite}
        - {source: answer, target: cite}
        - {source: answer_with_news, target: cite}
    - {kind: person, name: you, prompt: Ask a follow-up question, output: follow_up, optional: true}
output: {answer: answer, citations: citations}
view: passages
