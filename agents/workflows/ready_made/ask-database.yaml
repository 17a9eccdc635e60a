version: 1
name: ask-database
title: Ask your database
description: Turns a question into SQL, runs it on a read-only copy of your tables, and shows the query and its rows.
note: Read the query and its rows before you rely on the answer. A small model often gets counts and joins wrong.
inputs:
  - name: question
    kind: line
    label: Your question
    max_length: 1000
    sample: What is the average price of the products in each category?
  - name: database
    kind: database
    label: Database or tables
    help: One SQLite file, or any number of CSV and XLSX files. Your files are never changed.
    sample_files: [customers.csv, products.csv, orders.csv]
flow:
  kind: loop
  name: questions
  max_rounds: 20
  steps:
    - {kind: step, use: next_question}
    - kind: graph
      name: ask_database
      max_steps: 5
      steps:
        - {kind: step, use: find_tables}
        - {kind: step, use: choose_tables}
        - {kind: step, use: describe_tables}
        - kind: agent
          name: analyst
          instructions: >-
            You answer a question about a SQLite database. First call run_query with one SELECT statement. If it gives an
            error, correct the statement and call run_query again. Then answer in one sentence, from its rows only.
            The person sees the rows, so do not list them.
          prompt: |-
            {layout}

            {earlier}Question: {question}
          tools: [run_query, table_schema, list_tables]
          max_tool_calls: 4
          max_tokens: 400
          output: reply
          temperature: 0
        - {kind: step, use: collect_rows}
      edges:
        - {source: find_tables, target: choose_tables}
        - {source: choose_tables, target: describe_tables}
        - {source: describe_tables, target: analyst}
        - {source: analyst, target: collect_rows}
    - {kind: person, name: you, prompt: Ask a follow-up question, output: follow_up, optional: true}
output: {answer: answer, sql: result.sql, columns: result.columns, rows: result.rows}
view: sql
